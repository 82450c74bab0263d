import { stripVTControlCharacters } from 'node:util';
import { redirectIn } from '../../../src/lab/traffic/shards.ts';
import { presentReply } from '../../../src/repl/present.ts';
import { plainReply, type Reply } from '../../../src/resp/reply.ts';
import { words } from '../../support/peer.ts';
import type { Line } from '../stage.ts';
import { staysInside, toolStaysInside } from './fence.ts';
import type { RealNodes } from './real-nodes.ts';

const MAX_HOPS = 16;
export const NO_CONNECTION = 'Error: no connection';

/** A learner's terminal on real nodes. `--cluster` is the real redis-cli's. */
export class RealTerminal {
  port: number;
  private readonly nodes: RealNodes;
  private follows: boolean;
  private line: Line | undefined;
  private printed: string[] = [];
  private busy: Promise<void> = Promise.resolve();

  constructor(nodes: RealNodes, port: number, follows: boolean) {
    this.nodes = nodes;
    this.port = port;
    this.follows = follows;
  }

  connect(port: number) {
    this.hangUp();
    this.port = port;
  }

  hangUp() {
    this.line?.close();
    this.line = undefined;
  }

  /** Lines queue up behind one that is blocked. `answers` are for the questions that it asks. */
  type(text: string, answers: readonly string[]) {
    this.busy = this.busy.then(() => this.run(text, answers));
    // `read` reports a failure.
    this.busy.catch(() => {});
  }

  /** What has been printed since the last call, once all lines are answered. */
  async read() {
    await this.busy;
    return this.printed.splice(0).join('\n');
  }

  async send(args: readonly string[]): Promise<Reply | undefined> {
    if (!staysInside(args, this.nodes.ports)) throw new Error(`A real node may not be sent ${args.join(' ')}`);
    let reply = await this.call(args);
    for (let hops = 0; this.follows && hops < MAX_HOPS; hops++) {
      const redirect = reply === undefined ? undefined : redirectIn(reply);
      if (redirect === undefined) break;
      this.printed.push(`-> Redirected to slot [${redirect.slot}] located at 127.0.0.1:${redirect.port}`);
      this.connect(redirect.port);
      if (redirect.kind === 'ASK') await this.call(['ASKING']);
      reply = await this.call(args);
    }
    return reply;
  }

  private async call(args: readonly string[]) {
    this.line ??= this.nodes.stage.connect(this.port);
    const reply = await this.line.call(args);
    if (reply === undefined) this.hangUp();
    return reply;
  }

  private async run(text: string, answers: readonly string[]) {
    const args = words(await this.substituted(text));
    if (args[0] !== 'redis-cli') return this.print(args, await this.send(args));
    if (args[1] === '--cluster') return this.runTool(args.slice(2), answers);
    const { other, command } = await this.launch(args.slice(1));
    if (command.length === 0) {
      this.connect(other.port);
      this.follows = other.follows;
      this.line = other.line;
      return;
    }
    this.print(command, await other.send(command));
    other.hangUp();
  }

  private async runTool(args: string[], answers: readonly string[]) {
    if (!toolStaysInside(args, this.nodes.ports)) throw new Error(`redis-cli may not be given ${args.join(' ')}`);
    // What goes to standard error is a note in the lab, and no part of a transcript.
    const { stdout } = await this.nodes.stage.cli(['--cluster', ...args], `${answers.join('\n')}\n`);
    this.printed.push(stripVTControlCharacters(stdout));
  }

  private async launch(args: string[]) {
    const other = new RealTerminal(this.nodes, this.port, false);
    let password: string | undefined;
    while (args[0]?.startsWith('-')) {
      const flag = args.shift();
      if (flag === '-c') other.follows = true;
      else if (flag === '-p') other.port = Number(args.shift());
      else if (flag === '-a') password = args.shift();
      else throw new Error(`redis-cli ${flag} is not replayed`);
    }
    if (password !== undefined) await other.send(['AUTH', password]);
    return { other, command: args };
  }

  private async substituted(text: string) {
    let filled = text;
    for (const [whole, inner] of text.matchAll(/\$\(redis-cli ([^)]*)\)/g)) {
      const { other, command } = await this.launch(words(inner!));
      filled = filled.replace(whole, String(plainReply((await other.send(command)) ?? null)));
      other.hangUp();
    }
    return filled;
  }

  private print(args: readonly string[], reply: Reply | undefined) {
    if (reply === undefined) this.printed.push(NO_CONNECTION);
    else for (const each of presentReply(reply, args, true)) if (each.kind === 'reply') this.printed.push(each.text);
  }
}
