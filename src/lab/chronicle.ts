import type { NodeEvent, NodeEventKind, PeerMessage } from '../engine/node-facts.ts';
import type { Observer } from '../engine/observer.ts';
import type { Clock } from '../world/clock.ts';
import type { LabNode } from './nodes.ts';

/** What befalls a process from outside, or by `SHUTDOWN`. */
export type ProcessEventKind = 'started' | 'killed' | 'exited' | 'frozen' | 'thawed';

export interface ChronicleEvent extends Omit<NodeEvent, 'kind'> {
  readonly atUs: number;
  readonly port: number;
  readonly kind: NodeEventKind | ProcessEventKind;
}

export interface SentMessage {
  readonly atUs: number;
  readonly fromPort: number;
  readonly toPort: number;
  readonly message: PeerMessage;
}

const MAX_EVENTS = 20_000;
const MAX_MESSAGES = 400;
/** A stream of writes would push every vote out, so one message stands for those of its kind and way for this long. */
const MESSAGE_GAP_US = 50_000;
/** The same for a resharding, which would push out every other event. */
const SLOT_EVENT_GAP_US = 1_000_000;

/** What the nodes announced and sent. The oldest of each are forgotten. */
export class Chronicle {
  readonly events: ChronicleEvent[] = [];
  readonly messages: SentMessage[] = [];
  /** By port: when it last turned from a replica into a master. */
  readonly promotedUs = new Map<number, number>();
  /** How many events came before the first that is kept. */
  forgotten = 0;
  /** How many came before the setup ended. */
  setupCount = 0;
  private readonly clock: Clock;

  constructor(clock: Clock) {
    this.clock = clock;
  }

  get count(): number {
    return this.forgotten + this.events.length;
  }

  /** Forming a topology is no part of its story. */
  forget(): void {
    this.events.length = 0;
  }

  since(count: number): ChronicleEvent[] {
    return this.events.slice(Math.max(count - this.forgotten, 0));
  }

  add(port: number, event: Omit<ChronicleEvent, 'atUs' | 'port'>): void {
    const atUs = this.clock.nowUs;
    if (event.kind === 'became-master') this.promotedUs.set(port, atUs);
    if (this.events.push({ ...event, atUs, port }) > MAX_EVENTS)
      this.forgotten += this.events.splice(0, MAX_EVENTS / 10).length;
  }

  readonly follow = ({ port }: LabNode): Observer => {
    const lastUs: Partial<Record<PeerMessage, Map<number, number>>> = {};
    let slotsChangedUs = -SLOT_EVENT_GAP_US;
    return {
      nodeEvent: (event) => {
        if (event.kind === 'slots-changed') {
          if (this.clock.nowUs - slotsChangedUs < SLOT_EVENT_GAP_US) return;
          slotsChangedUs = this.clock.nowUs;
        }
        this.add(port, event);
      },
      exited: () => this.add(port, { kind: 'exited', text: 'exited' }),
      killedForMemory: () => this.add(port, { kind: 'killed', text: 'killed by the OOM killer' }),
      sentToPeer: (toPort, message) => {
        const atUs = this.clock.nowUs;
        lastUs[message] ??= new Map();
        if (atUs - (lastUs[message].get(toPort) ?? -MESSAGE_GAP_US) < MESSAGE_GAP_US) return;
        lastUs[message].set(toPort, atUs);
        if (this.messages.push({ atUs, fromPort: port, toPort, message }) > MAX_MESSAGES)
          this.messages.splice(0, MAX_MESSAGES / 4);
      },
    };
  };
}
