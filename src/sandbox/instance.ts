import type { Process, Timer } from '../world/process.ts';
import { CodeError, type CodeFailure, failureFrom } from './failure.ts';
import type { Machine } from './machine.ts';
import type { LogLevel, Query, QueryAnswer, Thrown, ToGuest, ToHost } from './messages.ts';

export interface ChannelListener {
  opened(): void;
  data(bytes: Uint8Array): void;
  /** `refused`: it never opened. */
  closed(refused: boolean): void;
}

export interface Channel {
  /** `lines` has the learner's line for each command in the data, in a traced run. */
  send(data: string, encoding: 'text' | 'bytes', lines: readonly number[]): void;
  close(): void;
}

/** An instance's only way out. It must call back in events of the instance's own process. */
export interface Wiring {
  connect(port: number, listener: ChannelListener): Channel;
  query(query: Query, line: number, answered: (answer: QueryAnswer) => void): void;
}

export type Outcome = { readonly value: unknown } | { readonly error: Thrown };

export interface InstanceOptions {
  readonly process: Process;
  /** It is reset, so no other living instance may use it. */
  readonly machine: Machine;
  /** From `compileApplication`. */
  readonly module: string;
  readonly wiring: Wiring;
  readonly traced: boolean;
  onLog(level: LogLevel, text: string): void;
  /** The instance's process has been killed by then. */
  onFailure(failure: CodeFailure): void;
}

/** One running copy of the learner's application, as a process of the world. */
export class Instance {
  readonly process: Process;
  /** The exported functions, once the module has finished loading. */
  exports: readonly string[] | undefined;
  /** Turns of its event loop so far. */
  turns = 0;
  private readonly options: InstanceOptions;
  private readonly calls = new Map<number, (outcome: Outcome) => void>();
  private readonly timers = new Map<number, Timer>();
  private readonly channels = new Map<number, Channel>();
  private readonly early: ToGuest[] = [];
  private nextCallId = 1;

  constructor(options: InstanceOptions) {
    const { process, machine, module, traced } = options;
    this.options = options;
    this.process = process;
    process.after(0, () => {
      machine.reset();
      this.turn(['start', [process.random.uint32(), process.random.uint32(), process.random.uint32()], traced], module);
    });
  }

  /** Calls an exported function, once the module has loaded. `done` never comes if the instance dies first. */
  call(name: string, args: readonly unknown[], done: (outcome: Outcome) => void): void {
    const message = ['call', this.nextCallId++, name, args] as const;
    this.calls.set(message[1], done);
    if (this.exports === undefined) this.early.push(message);
    else this.process.after(0, () => this.turn(message));
  }

  private turn(message: ToGuest, attachment?: Uint8Array | string): void {
    const { clock } = this.process;
    this.turns++;
    try {
      for (const each of this.options.machine.turn(clock.epochMs + clock.nowUs / 1000, message, attachment)) {
        if (this.process.state !== 'dead') this.handle(each);
      }
    } catch (error) {
      if (!(error instanceof CodeError)) throw error;
      this.process.kill();
      this.options.onFailure(error.failure);
    }
  }

  private handle(message: ToHost): unknown {
    switch (message[0]) {
      case 'started':
        return this.started(message[1]);
      case 'returned':
        return this.finish(message[1], { value: message[2] });
      case 'threw':
        if (failureFrom(message[2]).kind === 'memory') throw new CodeError(failureFrom(message[2]));
        return this.finish(message[1], { error: message[2] });
      case 'crashed':
        throw new CodeError(failureFrom(message[1]));
      case 'log':
        return this.options.onLog(message[1], String(message[2]));
      case 'timer':
        return this.setTimer(message[1], message[2]);
      case 'clear':
        this.timers.get(message[1])?.cancel();
        return this.timers.delete(message[1]);
      case 'connect':
        return this.connect(message[1], message[2]);
      case 'write':
        return this.channels.get(message[1])?.send(message[2], message[3], message[4]);
      case 'close':
        this.channels.get(message[1])?.close();
        return this.channels.delete(message[1]);
      case 'query':
        return this.options.wiring.query(message[1], message[2], (answer) => this.turn(['answer', answer]));
    }
  }

  private started(exports: readonly string[]): void {
    this.exports = exports;
    for (const message of this.early.splice(0)) this.process.after(0, () => this.turn(message));
  }

  private finish(id: number, outcome: Outcome): void {
    const done = this.calls.get(id);
    this.calls.delete(id);
    done?.(outcome);
  }

  private setTimer(id: number, delayMs: number): void {
    this.timers.get(id)?.cancel();
    const timer = this.process.after(Math.max(Number(delayMs) * 1000 || 0, 1), () => {
      this.timers.delete(id);
      this.turn(['timer', id]);
    });
    this.timers.set(id, timer);
  }

  private connect(id: number, port: number): void {
    const channel = this.options.wiring.connect(port, {
      opened: () => this.turn(['connected', id]),
      data: (bytes) => this.turn(['data', id], bytes),
      closed: (refused) => this.turn([refused ? 'refused' : 'closed', id]),
    });
    this.channels.set(id, channel);
  }
}
