import { encodeCommand } from '../../../src/resp/encode.ts';
import { isError, type PlainReply, plainReply } from '../../../src/resp/reply.ts';
import { ReplyDecoder } from '../../../src/resp/reply-decoder.ts';
import type { Process } from '../../../src/world/process.ts';
import type { Socket } from '../../../src/world/socket.ts';

const TIMEOUT_US = 3e6;

/** `silent`: the connection closed or timed out, so the command may or may not have run. */
export interface Answer {
  readonly outcome: 'ok' | 'error' | 'silent';
  readonly value: PlainReply;
}

/** Yields milliseconds to sleep, or a port and a command whose answer it wants. */
export type Script<Result = void> = Generator<number | [port: number, ...args: string[]], Result, Answer>;

const SILENT: Answer = { outcome: 'silent', value: null };

/** A client inside the world, which goes on while faults come and go. */
export class Actor {
  done = false;
  private readonly process: Process;
  private readonly script: Script;
  private readonly sockets = new Map<number, Socket>();

  constructor(process: Process, script: Script) {
    this.process = process;
    this.script = script;
    process.after(0, () => this.resume(SILENT));
  }

  private resume(answer: Answer) {
    const step = this.script.next(answer);
    if (step.done) {
      this.done = true;
      this.process.kill();
    } else if (typeof step.value === 'number') this.process.after(step.value * 1000, () => this.resume(SILENT));
    else this.call(...step.value);
  }

  private call(port: number, ...args: string[]) {
    const kept = this.sockets.get(port);
    const socket = kept?.open ? kept : this.process.connect(port);
    this.sockets.set(port, socket);
    const decoder = new ReplyDecoder();
    const finish = (answer: Answer) => {
      timer.cancel();
      socket.onClose = () => {};
      if (answer === SILENT) socket.close();
      this.resume(answer);
    };
    const timer = this.process.after(TIMEOUT_US, () => finish(SILENT));
    socket.onClose = () => finish(SILENT);
    socket.onData = (bytes) => {
      decoder.feed(bytes);
      const reply = decoder.next();
      if (reply !== undefined) finish({ outcome: isError(reply) ? 'error' : 'ok', value: plainReply(reply) });
    };
    socket.send(encodeCommand(args));
  }
}
