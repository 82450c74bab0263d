import { plainReply } from '../src/resp/reply.ts';
import type { Connection } from '../test/support/peer.ts';

export const SIZES = [1000, 10_000, 100_000, 1_000_000];

/** One command to time. One without a name only prepares for the next. */
interface Probe {
  readonly name?: string;
  readonly args: readonly string[];
}

const BITMAP_BYTES_PER_ELEMENT = 32;

const member = (index: number): string => `m${String(index).padStart(9, '0')}`;
// Scattered, so that neighbours in a sorted set are not neighbours in memory.
const score = (index: number): string => String((index * 7919) % 1_000_003);
const line = (text: string, name = text): Probe => ({ name, args: text.split(' ') });
const untimed = (text: string): Probe => ({ args: text.split(' ') });
const storing = (text: string): Probe[] => [line(text), untimed('DEL out')];

/** Every probe for collections of one size, in order. Each group leaves the server empty. */
function* probes(size: number): Generator<Probe> {
  const each = (head: string, element: (index: number) => string[]): string[] => {
    const args = head.split(' ');
    for (let index = 0; index < size; index++) args.push(...element(index));
    return args;
  };
  yield { name: 'MSET', args: each('MSET', (index) => [member(index), 'sixteen-byte-val']) };
  yield { name: 'MGET', args: each('MGET', (index) => [member(index)]) };
  yield* [line('KEYS *'), line('KEYS none*'), line(`SCAN 0 COUNT ${size}`, 'SCAN'), line('FLUSHALL SYNC')];

  yield { name: 'SADD', args: each('SADD set', (index) => [member(index)]) };
  yield { args: each('SADD other', (index) => [member(index + size / 2)]) };
  yield* [line('SMEMBERS set'), line(`SSCAN set 0 COUNT ${size}`, 'SSCAN'), line('SINTERCARD 2 set other')];
  yield* ['SUNIONSTORE', 'SINTERSTORE', 'SDIFFSTORE'].flatMap((name) => storing(`${name} out set other`));
  yield* [...storing('COPY set out'), line('SUNION set other'), line('DEL set'), line('SET other overwritten')];

  yield { name: 'HSET', args: each('HSET hash', (index) => [member(index), member(index)]) };
  yield* [line('HGETALL hash'), line('HKEYS hash'), line('DEL hash')];

  yield { name: 'RPUSH', args: each('RPUSH list', (index) => [member((index * 7919) % size)]) };
  yield* [line('LRANGE list 0 -1'), line('LPOS list none'), line('LREM list 0 none'), line('SORT list ALPHA')];
  yield line('DEL list');

  yield { name: 'ZADD', args: each('ZADD zset', (index) => [score(index), member(index)]) };
  yield* [line('ZRANGE zset 0 -1'), line('ZRANGE zset -inf +inf BYSCORE'), line('ZRANGE zset 0 -1 WITHSCORES')];
  yield* [...storing('ZUNIONSTORE out 1 zset'), ...storing('ZRANGESTORE out zset 0 -1'), line('DEL zset')];
  yield { args: each('ZADD zset', (index) => [score(index), member(index)]) };
  yield line('ZREMRANGEBYRANK zset 0 -1');

  yield { args: ['EVAL', "for i = 1, ARGV[1] do redis.call('XADD', 'stream', i, 'f', 'v') end", '0', `${size / 10}`] };
  yield* [line('XRANGE stream - +'), untimed('DEL stream')];

  yield { args: ['SET', 'bits', 'U'.repeat(size * BITMAP_BYTES_PER_ELEMENT)] };
  yield* [line('BITCOUNT bits'), ...storing('BITOP AND out bits bits'), untimed('FLUSHALL')];
}

/** Runs every probe once, and gives the microseconds that the server reports for each. */
export async function timeProbes(connection: Connection, size: number): Promise<Map<string, number>> {
  const ask = async (...commands: (readonly string[])[]): Promise<string> => {
    for (const args of commands) connection.send(args);
    let last = '';
    for (const _ of commands) last = (await connection.receive()).raw;
    return last;
  };
  const cpuUs = async (): Promise<number> => {
    connection.send(['INFO', 'cpu']);
    const text = String(plainReply((await connection.receive()).reply));
    return (
      [...text.matchAll(/^used_cpu_(?:sys|user):(\S+)/gm)].reduce((sum, [, seconds]) => sum + Number(seconds), 0) * 1e6
    );
  };
  const times = new Map<string, number>();
  for (const { name, args } of probes(size)) {
    await ask(['CONFIG', 'RESETSTAT']);
    const cpuBeforeUs = await cpuUs();
    const reply = await ask(args);
    if (reply.startsWith('-')) throw new Error(`${args[0]}: ${reply}`);
    if (name === undefined) continue;
    const spentUs = (await cpuUs()) - cpuBeforeUs;
    const stats = new RegExp(`cmdstat_${args[0]!.toLowerCase()}:calls=1,usec=(\\d+)`);
    // Elapsed time includes any wait for a core, and processor time the socket work. The lesser is nearer the truth.
    times.set(name, Math.round(Math.min(Number(stats.exec(await ask(['INFO', 'commandstats']))![1]), spentUs)));
  }
  return times;
}
