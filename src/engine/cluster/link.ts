import type { Socket } from '../../world/socket.ts';
import type { Member } from './member.ts';
import type { Message } from './messages.ts';

/** Tells the bus from a client that came to the wrong port. */
const SIGNATURE = 'bus ';

export interface LinkEvents {
  received(link: Link, message: Message): void;
  garbled(link: Link): void;
  closed(): void;
}

export const encodeMessage = (message: Message): string => `${SIGNATURE}${JSON.stringify(message)}\n`;

/** One connection of the bus. Each pair of nodes has two: a node pings on the one that it opened. */
export class Link {
  readonly socket: Socket;
  readonly createdMs: number;
  /** For an accepted connection, unknown until a known node speaks on it. */
  member: Member | undefined;
  private readonly events: LinkEvents;

  constructor(socket: Socket, events: LinkEvents, member?: Member) {
    this.socket = socket;
    this.events = events;
    this.member = member;
    this.createdMs = socket.process.clock.unixMs;
    socket.onData = (bytes) => this.read(bytes);
    socket.onClose = () => this.close();
  }

  close(): void {
    const { member } = this;
    this.socket.close();
    if (member?.outbound === this) member.outbound = undefined;
    if (member?.inbound === this) member.inbound = undefined;
    this.events.closed();
  }

  /** The world's network may join what was sent, but never splits it. */
  private read(bytes: string): void {
    for (let at = 0; at < bytes.length && this.socket.open; ) {
      const end = bytes.indexOf('\n', at);
      const message = end < 0 ? undefined : decodeMessage(bytes.slice(at, end));
      at = end + 1;
      if (message !== undefined) this.events.received(this, message);
      else {
        this.events.garbled(this);
        this.close();
      }
    }
  }
}

function decodeMessage(line: string): Message | undefined {
  try {
    const message = line.startsWith(SIGNATURE) ? (JSON.parse(line.slice(SIGNATURE.length)) as Message) : undefined;
    return message?.from.id !== undefined && message.body.type !== undefined ? message : undefined;
  } catch {
    return undefined;
  }
}
