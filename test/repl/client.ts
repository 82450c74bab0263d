import type { Exchange, ReplOutput } from '../../src/repl/output.ts';
import { Session, type SessionOptions } from '../../src/repl/session.ts';
import { Engine } from '../support/engine.ts';

/** A session on a server of its own, unless one is given. */
export class Client {
  readonly engine: Engine;
  readonly session: Session;
  readonly exchanges: Exchange[] = [];
  private readonly outputs: ReplOutput[] = [];

  constructor(engine = new Engine(), options?: SessionOptions) {
    this.engine = engine;
    const listener = {
      output: (output: ReplOutput) => this.outputs.push(output),
      exchange: (exchange: Exchange) => this.exchanges.push(exchange),
    };
    this.session = new Session(engine.world.spawn('cli'), 6379, listener, options);
  }

  /** Enters lines, lets a second pass, and gives all that is new. */
  async enter(...lines: string[]) {
    for (const line of lines) this.session.enter(line);
    await this.engine.sleep(1000);
    return this.outputs.splice(0);
  }

  async replies(...lines: string[]) {
    return (await this.enter(...lines)).flatMap((output) => (output.kind === 'reply' ? [output.text] : []));
  }

  async notes(...lines: string[]) {
    return (await this.enter(...lines)).flatMap((output) => (output.kind === 'note' ? [output.text.en] : []));
  }
}
