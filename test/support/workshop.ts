import { type ChildProcess, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type ClientOptions, WebSocket } from 'ws';
import type { Cell } from '../../src/protocol/grid.ts';
import type { HandIn, Work } from '../../src/protocol/hand-in.ts';
import {
  type Learner,
  PROTOCOL_VERSION,
  type Request,
  type Result,
  ROOM_PATH,
  type ServerMessage,
} from '../../src/protocol/workshop.ts';
import { KEYDOJO_ARGS } from '../repl/cli.ts';

export const randomHex = () => randomBytes(16).toString('hex');

export async function until(condition: () => unknown, limitMs = 100_000) {
  const deadline = Date.now() + limitMs;
  while (!condition()) {
    if (Date.now() > deadline) throw new Error(`Never became true: ${condition}`);
    await sleep(10);
  }
}

export const handInOf = (exercise: string, answer: Work['answer'], rest: Partial<HandIn> = {}): HandIn => ({
  id: randomHex(),
  exercise,
  work: { answer },
  claimsPass: false,
  solutionViewed: false,
  ...rest,
});

/** A page's end of the protocol. A refusal rejects with its reason, and a lost connection with `closed <code>`. */
export class Page {
  readonly socket: WebSocket;
  readonly events: ServerMessage[] = [];
  /** As the events so far tell it. Cells are by `<learner> <exercise>`. */
  readonly cells = new Map<string, Cell>();
  readonly learners = new Map<string, Learner>();
  closeCode: number | undefined;
  private readonly waiting = new Map<number, { resolve(result: never): void; reject(error: Error): void }>();
  private lastId = 0;

  constructor(socket: WebSocket) {
    this.socket = socket;
    socket.on('message', (data) => this.receive(JSON.parse(data.toString())));
    socket.on('error', () => {});
    socket.on('close', (code) => {
      this.closeCode = code;
      for (const { reject } of this.waiting.values()) reject(new Error(`closed ${code}`));
    });
  }

  ask<R extends Request>(request: R): Promise<Result<R['type']>> {
    return new Promise((resolve, reject) => {
      if (this.closeCode !== undefined) return reject(new Error(`closed ${this.closeCode}`));
      this.waiting.set(++this.lastId, { resolve, reject });
      this.socket.send(JSON.stringify({ id: this.lastId, ...request }));
    });
  }

  private receive(message: ServerMessage) {
    const news = message.type === 'reply' ? message.result : message;
    if (typeof news === 'object' && news !== null) {
      for (const cell of 'cells' in news ? news.cells : 'cell' in news ? [news.cell] : [])
        this.cells.set(`${cell.learner} ${cell.exercise}`, cell);
      for (const learner of 'learners' in news ? news.learners : []) this.learners.set(learner.id, learner);
      for (const id of 'removed' in news ? news.removed : []) this.learners.delete(id);
    }
    if (!('id' in message) || message.id === undefined) return void this.events.push(message);
    const { resolve, reject } = this.waiting.get(message.id)!;
    this.waiting.delete(message.id);
    if (message.type === 'reply') resolve(message.result as never);
    else reject(new Error(message.reason));
  }
}

/** `keydojo workshop` on loopback, known only by what it prints. */
export class Workshop {
  readonly process: ChildProcess;
  output = '';
  port = 0;
  code = '';
  secret = '';

  private constructor(flags: readonly string[]) {
    this.process = spawn(process.execPath, [...KEYDOJO_ARGS, 'workshop', '--port', '0', ...flags]);
    for (const stream of [this.process.stdout!, this.process.stderr!]) {
      stream.setEncoding('utf8').on('data', (text) => {
        this.output += text;
      });
    }
  }

  static async start(...flags: string[]) {
    const workshop = new Workshop(flags);
    await until(() => workshop.output.includes('Ctrl+C') || workshop.process.exitCode !== null);
    const printed = /127\.0\.0\.1:(\d+)[\s\S]*Code: +(\w+)[\s\S]*#\/teach\/(\w+)/.exec(workshop.output);
    if (printed === null) throw new Error(workshop.output);
    return Object.assign(workshop, { port: Number(printed[1]), code: printed[2]!, secret: printed[3]! });
  }

  async connect(options: ClientOptions = {}, path = ROOM_PATH) {
    const origin = `http://127.0.0.1:${this.port}`;
    const page = new Page(new WebSocket(`ws://127.0.0.1:${this.port}/${path}`, { origin, ...options }));
    await once(page.socket, 'open');
    return page;
  }

  async enter<R extends Request>(request: R) {
    const page = await this.connect();
    return Object.assign(page, { welcome: await page.ask(request) });
  }

  async join(name: string, token = randomHex(), code = this.code) {
    const page = await this.enter({ type: 'join', version: PROTOCOL_VERSION, code, name, token });
    return Object.assign(page, { token, id: page.welcome.you.id });
  }

  resume(token: string) {
    return this.enter({ type: 'resume', version: PROTOCOL_VERSION, token });
  }

  teach(secret = this.secret) {
    return this.enter({ type: 'teach', version: PROTOCOL_VERSION, secret });
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM') {
    if (this.process.exitCode !== null || this.process.signalCode !== null) return;
    this.process.kill(signal);
    await once(this.process, 'close');
  }
}
