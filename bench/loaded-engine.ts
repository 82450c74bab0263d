import { encodeCommand } from '../src/resp/encode.ts';
import { Engine } from '../test/support/engine.ts';

const BATCH = 1000;

/** An engine in this process, driven through its socket with no delays. */
export class LoadedEngine {
  private readonly engine = new Engine();
  private readonly socket = this.engine.connect().socket;

  constructor() {
    this.socket.onData = (replies) => {
      if (/^-/m.test(replies)) throw new Error(`The engine refused: ${replies.slice(0, 200)}`);
    };
  }

  get keyCount(): number {
    return this.engine.server.databases[0]!.table.size;
  }

  /** Runs `count` commands, and gives the microseconds that the engine took for each. */
  async run(count: number, command: (index: number) => string[]): Promise<number> {
    let totalMs = 0;
    for (let first = 0; first < count; first += BATCH) {
      const length = Math.min(BATCH, count - first);
      this.socket.send(Array.from({ length }, (_, offset) => encodeCommand(command(first + offset))).join(''));
      const startMs = performance.now();
      await this.engine.sleep(0);
      totalMs += performance.now() - startMs;
    }
    return (totalMs * 1000) / count;
  }
}
