import type { Localized } from '../../catalog/localized.ts';
import { bytesFromText } from '../../resp/bytes.ts';
import { isError, type Reply } from '../../resp/reply.ts';
import { splitArguments } from '../../resp/split.ts';
import { Client } from '../client.ts';
import { formatReply, textOf } from '../format.ts';
import type { Context, Job } from '../job.ts';
import { findSubstitution } from '../line.ts';
import type { Exchange, ReplOutput } from '../output.ts';
import { note } from '../present.ts';
import { readCommandLine } from './options.ts';

const MAX_SUBSTITUTIONS = 64;
/** Nothing in it can split an argument, open a quote or start another substitution. */
const PLAIN_WORD = /^[\w.:@-]{1,200}$/;

const NEEDS_COMMAND: Localized = {
  en: 'Between $( and ) goes one command, as in $(redis-cli -p 7001 cluster myid).',
  ko: '$( 와 ) 사이에는 명령 하나를 씁니다. 예: $(redis-cli -p 7001 cluster myid)',
};

const TOO_MANY: Localized = {
  en: `A line may hold $(…) at most ${MAX_SUBSTITUTIONS} times.`,
  ko: `$(…)는 한 줄에 ${MAX_SUBSTITUTIONS}번까지 쓸 수 있습니다.`,
};

/** Replaces each `$(redis-cli …)` of a line with its reply, one after another, as a shell does. */
export class Substitution implements Job {
  readonly state = 'waiting';
  readonly working = true;
  private line: string;
  private readonly defaultPort: number;
  private readonly context: Context;
  /** Gets no line if one of them failed. */
  private readonly finished: (line: string | undefined) => void;
  /** The job whose question the line answers. */
  private readonly asker: Job | undefined;
  private client: Client | undefined;
  private count = 0;

  constructor(line: string, port: number, context: Context, finished: (line?: string) => void, asker?: Job) {
    this.line = line;
    this.defaultPort = port;
    this.context = context;
    this.finished = finished;
    this.asker = asker;
    // So that it cannot finish before the session holds it.
    context.process.after(0, () => this.next());
  }

  stop(): void {
    this.client?.close();
    this.asker?.stop();
  }

  private next(): void {
    const found = findSubstitution(this.line);
    if (found === undefined) this.finished(this.line);
    else if (++this.count > MAX_SUBSTITUTIONS) this.fail(TOO_MANY);
    else this.ask(found[0].slice(2, -1), (word) => this.replace(found, word));
  }

  private replace({ index, 0: source }: RegExpExecArray, word: string): void {
    this.line = this.line.slice(0, index) + word + this.line.slice(index + source.length);
    this.next();
  }

  private ask(source: string, use: (word: string) => void): void {
    const parsed = readCommandLine(splitArguments(bytesFromText(source))?.slice(1) ?? [], this.defaultPort);
    if (!('settings' in parsed) || (parsed.rest[0] ?? '-').startsWith('-')) {
      this.fail('settings' in parsed ? NEEDS_COMMAND : parsed);
      return;
    }
    let reply: Reply | undefined;
    const listener = {
      output: (output: ReplOutput) => output.kind === 'note' && this.context.listener.output(output),
      exchange: (exchange: Exchange) => {
        reply = exchange.reply;
      },
    };
    const client = new Client({ ...parsed.settings, oneOff: true }, { ...this.context, listener }, () => {
      if (client.state === 'waiting') return;
      client.close();
      const word = reply === undefined ? undefined : wordOf(reply);
      if (word === undefined) this.fail(noWord(reply));
      else use(word);
    });
    this.client = client;
    client.start(source, parsed.rest, 1);
  }

  private fail(reason: Localized): void {
    this.context.listener.output(note('problem', reason));
    this.finished(undefined);
  }
}

function wordOf(reply: Reply): string | undefined {
  const text = typeof reply === 'number' || typeof reply === 'bigint' ? String(reply) : textOf(reply);
  return !isError(reply) && text !== undefined && PLAIN_WORD.test(text) ? text : undefined;
}

function noWord(reply: Reply | undefined): Localized {
  const got = reply === undefined ? '' : `\n${formatReply(reply).slice(0, 200)}`;
  return {
    en: `The line was not run: $(…) must give one plain word, such as a node id or a number.${got}`,
    ko: `이 줄은 실행하지 않았습니다. $(…)의 결과는 노드 ID나 숫자 같은 단어 하나여야 합니다.${got}`,
  };
}
