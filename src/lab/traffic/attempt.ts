import { type Bytes, bytesToText } from '../../resp/bytes.ts';
import { isError, type Reply } from '../../resp/reply.ts';
import type { Process, Timer } from '../../world/process.ts';
import type { Ending } from './meter.ts';
import type { Carrier, Exchange } from './pool.ts';

/** One request on its way. It ends once, and after a timeout it does nothing more. */
export class Attempt {
  private readonly carrier: Carrier;
  private readonly timer: Timer;
  private ended: ((ending: Ending) => void) | undefined;
  private exchange: Exchange | undefined;

  constructor(process: Process, carrier: Carrier, timeoutMs: number, ended: (ending: Ending) => void) {
    this.carrier = carrier;
    this.ended = ended;
    this.timer = process.after(timeoutMs * 1000, () => {
      this.end({ kind: 'timeout' });
      if (this.exchange !== undefined) carrier.abandon(this.exchange);
    });
  }

  end(ending: Ending): void {
    const { ended } = this;
    this.ended = undefined;
    this.timer.cancel();
    ended?.(ending);
  }

  /** An error ends the attempt. Any other reply goes to `next`. */
  send(commands: readonly (readonly Bytes[])[], next: (reply: Reply) => void): void {
    if (this.ended === undefined) return;
    this.exchange = {
      commands,
      done: (reply) => (isError(reply) ? this.end({ kind: 'error', text: bytesToText(reply.text) }) : next(reply)),
    };
    this.carrier.send(this.exchange);
  }
}
