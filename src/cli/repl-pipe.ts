import { isUtf8 } from 'node:buffer';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Language, Localized } from '../catalog/localized.ts';
import { MAX_RESTLESS_WAIT_MS } from '../lab/duration.ts';
import type { Lab } from '../lab/lab.ts';
import { isControl } from '../lab/run.ts';
import type { Terminal } from '../lab/terminal.ts';
import { parseLine } from '../repl/line.ts';
import { plainText, renderOutput } from '../repl/render.ts';

/** How long a blocked client waits for a further line, which may be another client's, before time is skipped. */
const PATIENCE_MS = 500;
/** In simulated time, for other nodes to end a wait that has no timeout. */
const GRACE_MS = 10_000;

/** Runs standard input. Standard output gets what `redis-cli --no-raw` would print, and standard error the notes. */
export async function converse(lab: Lab, language: Language): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EPIPE') throw error;
      process.exit();
    });
  }
  const pipe = new Pipe(lab, language);
  // One character for each byte, so that a line which is not UTF-8 can be refused instead of altered.
  const input = createInterface({ input: process.stdin.setEncoding('latin1'), crlfDelay: Number.POSITIVE_INFINITY });
  let number = 0;
  for await (const raw of pipe.pace(input[Symbol.asyncIterator]())) {
    const bytes = Buffer.from(++number === 1 ? raw.replace(/^\xef\xbb\xbf/, '') : raw, 'latin1');
    if (!isUtf8(bytes)) {
      console.error(notUtf8(number)[language]);
      process.exitCode = 1;
      break;
    }
    if (parseLine(bytes.toString()).kind === 'quit' && !lab.run.current.session.asking) break;
    await pipe.enter(bytes.toString());
  }
  process.stdin.destroy();
  await pipe.finish();
}

class Pipe {
  private readonly lab: Lab;
  private readonly language: Language;
  /** Waited for in vain. Only a control can change that. */
  private readonly hopeless = new Set<Terminal>();

  constructor(lab: Lab, language: Language) {
    this.lab = lab;
    this.language = language;
    lab.run.screen.drain = () => this.flush();
  }

  /** Passes lines on. A program that sends no more until it has its answer gets that answer meanwhile. */
  async *pace(lines: AsyncIterator<string>): AsyncGenerator<string> {
    for (;;) {
      const next = lines.next();
      const { current } = this.lab.run;
      const waiting = current.session.state === 'waiting';
      if (waiting && !(await Promise.race([next, sleep(PATIENCE_MS, false, { ref: false })])))
        await this.settle(current);
      const { done, value } = await next;
      if (done) return;
      yield value;
    }
  }

  async enter(line: string): Promise<void> {
    const { lab } = this;
    const { generation } = lab;
    // A control may go ahead of a blocked client's answer: `:client 2` is how that answer comes about.
    if (!isControl(line) && line.trim() !== '') await this.settle(lab.run.current);
    if (isControl(line)) this.hopeless.clear();
    await lab.enter(line);
    // What an undo replays has been printed already.
    if (lab.generation !== generation) lab.run.outputs.length = 0;
    lab.run.screen.drain ??= () => this.flush();
    await this.flush();
  }

  async finish(): Promise<void> {
    const { terminals } = this.lab.run;
    for (const terminal of terminals) await this.settle(terminal);
    for (const { number, session } of terminals) {
      if (session.state === 'waiting' || session.state === 'monitoring')
        console.error(stillBlocked(number)[this.language]);
    }
  }

  /** Skips ahead to a client's answer, if time alone will bring it. */
  private async settle(terminal: Terminal): Promise<void> {
    const { run } = this.lab;
    const { clock } = run.world;
    const startMs = run.nowMs;
    const isHopeless = (): boolean => {
      if (!run.restless) return clock.nextEventUs === undefined || this.blockedForGood(terminal);
      // Nodes are never idle, and they may yet answer a `WAIT` without a timeout, so only a limit tells.
      const limitMs = this.blockedForGood(terminal) ? GRACE_MS : MAX_RESTLESS_WAIT_MS;
      if (run.nowMs - startMs >= limitMs) this.hopeless.add(terminal);
      return this.hopeless.has(terminal) || clock.nextEventUs === undefined;
    };
    while (terminal.session.state === 'waiting' && !isHopeless()) {
      const beforeUs = clock.nowUs;
      await this.lab.advance(Math.max(1, Math.ceil((clock.nextEventUs! - clock.nowUs) / 1000)));
      // The lab's clock has an end.
      if (clock.nowUs === beforeUs) break;
    }
    await this.flush();
  }

  private blockedForGood({ process: { sockets } }: Terminal): boolean {
    return [...sockets].some(({ localPort, remotePort }) =>
      [...(this.lab.run.nodes.at(remotePort)?.server.clients.values() ?? [])].some(
        ({ socket, blocked }) => blocked?.wait.timeoutMs === 0 && socket?.remotePort === localPort,
      ),
    );
  }

  private async flush(): Promise<void> {
    const { stdout, stderr } = process;
    for (const output of this.lab.run.outputs.splice(0)) {
      if (output.kind === 'note') stderr.write(`${plainText(output, this.language)}\n`);
      if (output.kind !== 'reply') continue;
      const data = stdout.isTTY ? renderOutput(output, this.language, stdout.columns) : bytesOf(output);
      if (!stdout.write(data)) await once(stdout, 'drain');
    }
  }
}

/** What a control prints, as `:log` does, is only text. */
function bytesOf({ stdout, text }: { readonly stdout?: string; readonly text: string }): Buffer {
  return stdout === undefined ? Buffer.from(`${text}\n`) : Buffer.from(stdout, 'latin1');
}

function notUtf8(line: number): Localized {
  return {
    en: `Line ${line} is not UTF-8, so nothing from there on was run. Save the file as UTF-8, and write other bytes as "\\xNN".`,
    ko: `${line}번째 줄이 UTF-8이 아니어서 그 줄부터는 실행하지 않았습니다. 파일을 UTF-8로 저장하고, 그 밖의 바이트는 "\\xNN"으로 쓰세요.`,
  };
}

function stillBlocked(client: number): Localized {
  return {
    en: `Client ${client} was still blocked at the end of the input. Any later lines of that client did not run.`,
    ko: `입력이 끝났을 때 클라이언트 ${client}번은 아직 블로킹 상태였습니다. 이 클라이언트의 이후 입력은 실행되지 않았습니다.`,
  };
}
