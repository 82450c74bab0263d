import { resolveCommand } from '../../catalog/commands.ts';
import { type Bytes, bytesFromText, bytesToText } from '../../resp/bytes.ts';
import { isError } from '../../resp/reply.ts';
import { splitArguments } from '../../resp/split.ts';
import { Random } from '../../world/random.ts';
import { advanceWhile, isBarred } from '../pacing.ts';
import { Pipeline } from '../pipeline.ts';
import type { Run } from '../run.ts';
import { compileWord, filledLength, hasPlaceholder } from '../template.ts';
import { ControlError } from './control.ts';

const MAX_TIMES = 2_000_000;
const MAX_BATCH_TIMES = 2000;
const MAX_BATCH_BYTES = 1_000_000;

/** Commands that take many elements at once, with the number of arguments that one element has. */
const ELEMENT_WIDTHS: Readonly<Record<string, number>> = {
  pfadd: 1,
  sadd: 1,
  rpush: 1,
  lpush: 1,
  hset: 2,
  zadd: 2,
  geoadd: 3,
};

/** Sends one write many times, on a second connection of the current client, and stops at the first error. */
export async function bulk(run: Run, rest: string): Promise<void> {
  const { times, words } = parse(rest);
  const terminal = run.current;
  // Seeded by the line itself, so that one line always makes the same data, whatever was typed before it.
  const makeBatch = batchMaker(words, new Random(run.scenario.seed, words.join(' ')));
  const batchTimes = Math.max(Math.min(MAX_BATCH_TIMES, Math.floor(MAX_BATCH_BYTES / filledLength(rest))), 1);
  const send = run.scenario.topology === 'cluster' ? (await import('./bulk-cluster.ts')).sendToCluster : sendToNode;
  let sent = 0;
  const failure = await send(run, () => {
    const count = Math.min(batchTimes, times - sent);
    if (count === 0) return undefined;
    sent += count;
    run.options.onProgress?.(sent / times);
    return makeBatch(sent - count + 1, count);
  });
  if (failure !== undefined)
    throw new ControlError({ en: `:bulk stopped: ${failure}`, ko: `:bulk를 중단했습니다: ${failure}` });
  const count = times.toLocaleString('en-US');
  terminal.note('info', { en: `Done ${count} times.`, ko: `${count}번 실행했습니다.` });
}

/** Sends one batch after another until there is none, or tells why it stopped. */
async function sendToNode(run: Run, nextBatch: () => Bytes[][] | undefined): Promise<string | undefined> {
  const { process, session } = run.current;
  let failure: string | undefined;
  const pipeline = new Pipeline(process, session.port, (reply) => {
    if (isError(reply)) failure ??= bytesToText(reply.text);
    const batch = pipeline.pending > 0 || failure !== undefined ? undefined : nextBatch();
    if (batch !== undefined) pipeline.send(batch);
  });
  const { socket } = pipeline;
  pipeline.send([['SELECT', String(session.db)]]);
  await advanceWhile(
    run,
    () => [socket],
    () => pipeline.pending > 0 && socket.open && !isBarred(run, socket),
  );
  socket.close();
  return failure ?? (pipeline.pending > 0 ? 'no reply from the server' : undefined);
}

function parse(rest: string): { times: number; words: Bytes[] } {
  const [first = '', ...words] = splitArguments(bytesFromText(rest)) ?? [];
  const times = /^\d[\d,_]*$/.test(first) ? Number(first.replace(/[,_]/g, '')) : 0;
  if (times < 1 || words.length === 0) {
    throw new ControlError({
      en: 'Give a count and a command, such as :bulk 1000 SET user:{n} {random:100}.',
      ko: ':bulk 1000 SET user:{n} {random:100}처럼 횟수와 명령을 적어 주세요.',
    });
  }
  if (times > MAX_TIMES) {
    const limit = MAX_TIMES.toLocaleString('en-US');
    throw new ControlError({
      en: `:bulk runs a command at most ${limit} times.`,
      ko: `:bulk는 최대 ${limit}번까지 실행합니다.`,
    });
  }
  const command = resolveCommand(words);
  if (command !== undefined && (!command.writes || command.flags.has('blocking'))) {
    throw new ControlError({
      en: ':bulk is for commands that write and never block.',
      ko: ':bulk에는 블로킹하지 않는 쓰기 명령만 사용할 수 있습니다.',
    });
  }
  return { times, words };
}

/** Elements for one fixed key are packed into one command: the data is the same, and it is several times quicker. */
function batchMaker(words: readonly Bytes[], random: Random): (first: number, count: number) => Bytes[][] {
  const fillers = words.map((word) => compileWord(word, random));
  const width = ELEMENT_WIDTHS[resolveCommand(words)?.name ?? ''];
  if (width !== words.length - 2 || hasPlaceholder(words[1]!)) {
    return (first, count) => Array.from({ length: count }, (_, offset) => fillers.map((fill) => fill(first + offset)));
  }
  const element = fillers.slice(2);
  return (first, count) => {
    const args = words.slice(0, 2);
    for (let n = first; n < first + count; n++) for (const fill of element) args.push(fill(n));
    return [args];
  };
}
