import { plainReply, type Reply } from '../../src/resp/reply.ts';
import { infoFields } from '../support/durable.ts';
import { words } from '../support/peer.ts';

/** Nodes are named by their ports in a lab, 7001 to 7008, whichever ports they really have. */
export const FIRST_PORT = 7001;
const PATIENCE_MS = 120_000;
const POLL_MS = 50;
const LOG_LINE = /^\d+:(\w) (\d+ \w+ \d+ [\d:.]+) ([.*#-]) (.*)$/;

export interface LogLine {
  readonly atMs: number;
  /** M, S, X for a Sentinel or C for a forked child. */
  readonly role: string;
  readonly level: string;
  readonly text: string;
}

/** One client's connection. No reply means that it was closed or refused. */
export interface Line {
  call(args: readonly string[]): Promise<Reply | undefined>;
  close(): void;
}

/** Where a scenario runs: real Redis processes, or our servers in a world. Await each call before making the next. */
export abstract class Stage {
  private readonly lines = new Map<number, Line>();
  private readonly logs = new Map<number, LogLine[]>();

  /** Unix time. */
  abstract get nowMs(): number;
  abstract sleep(ms: number): Promise<void>;
  abstract freeze(port: number): void;
  abstract thaw(port: number): void;
  /** The port by which `from` must reach `to`, so that the way between them can be cut. */
  abstract cuttable(from: number, to: number): Promise<{ port: number; cut(): void }>;
  abstract connect(port: number): Line;
  protected abstract launch(port: number, conf: string | undefined): Promise<void>;
  protected abstract end(port: number): Promise<void>;
  protected abstract printed(port: number): readonly string[];

  /** A conf with `sentinel` lines makes a Sentinel. The port is added to it. */
  start(port: number, conf: string) {
    return this.launch(port, `port ${port}\n${conf}`);
  }

  /** As SIGKILL does. */
  async kill(...ports: number[]) {
    await Promise.all(ports.map((port) => this.end(port)));
    for (const port of ports) this.hangUp(port);
  }

  /** With whatever is on its disk now. */
  async restart(port: number) {
    await this.kill(port);
    await this.launch(port, undefined);
  }

  /** Sends a line as typed, on the one connection that is kept to each node. */
  async send(port: number, command: string | readonly string[]) {
    const line = this.lines.get(port) ?? this.connect(port);
    this.lines.set(port, line);
    const reply = await line.call(typeof command === 'string' ? words(command) : command);
    if (reply === undefined) this.hangUp(port);
    return reply;
  }

  /** Like `send`, with the reply as plain values, and a second try if the connection was closed. */
  async ask(port: number, command: string | readonly string[]) {
    let reply = await this.send(port, command);
    if (reply === undefined) reply = await this.send(port, command);
    return reply === undefined ? undefined : plainReply(reply);
  }

  async info(port: number, command = 'INFO replication') {
    return infoFields(await this.ask(port, command));
  }

  hangUp(port: number) {
    this.lines.get(port)?.close();
    this.lines.delete(port);
  }

  /** All that the node has logged, over all its starts. */
  log(port: number, sinceMs = 0): LogLine[] {
    const log = this.logs.get(port) ?? [];
    this.logs.set(port, log);
    for (const line of this.printed(port).slice(log.length)) {
      const [, role = '', date, level = '', text = line] = LOG_LINE.exec(line) ?? [];
      log.push({ atMs: Date.parse(`${date} UTC`), role, level, text });
    }
    return log.filter(({ atMs }) => atMs >= sinceMs);
  }

  async until(what: string, holds: () => boolean | Promise<boolean>, patienceMs = PATIENCE_MS) {
    const deadlineMs = this.nowMs + patienceMs;
    while (!(await holds())) {
      if (this.nowMs > deadlineMs) throw new Error(`Waited ${patienceMs} ms in vain until ${what}`);
      await this.sleep(POLL_MS);
    }
  }

  async untilEach(ports: readonly number[], what: string, holds: (port: number) => boolean | Promise<boolean>) {
    for (const port of ports) await this.until(`${port} ${what}`, () => holds(port));
  }
}
