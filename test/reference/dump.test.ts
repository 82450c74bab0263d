import { afterAll, beforeAll, expect, test } from 'vitest';
import { plainReply } from '../../src/resp/reply.ts';
import { Random } from '../../src/world/random.ts';
import { Engine } from '../support/engine.ts';
import { OLD_PAYLOADS } from '../support/old-payloads.ts';
import { contentOf, SAMPLES } from '../support/payloads.ts';
import { RealRedis } from '../support/real-redis.ts';

type Run = (...args: string[]) => Promise<unknown>;

let redis: RealRedis;
let theirs: Run;
const client = new Engine({ epochMs: Date.now() }).connect();
const ours: Run = (...args) => client.run(args);

beforeAll(async () => {
  redis = await RealRedis.start(['--sanitize-dump-payload', 'yes']);
  const connection = redis.connect();
  theirs = async (...args) => {
    connection.send(args);
    return plainReply((await connection.receive()).reply);
  };
});
afterAll(() => redis.stop());

/** The key as commands show it, with no help from the codec. */
async function describe(run: Run, key: string) {
  const type = await run('TYPE', key);
  const encoding = await run('OBJECT', 'ENCODING', key);
  const inOrder = (items: unknown) => (encoding === 'hashtable' ? (items as string[]).toSorted() : (items as string[]));
  const readers: Record<string, () => Promise<unknown>> = {
    string: () => run('GET', key),
    list: () => run('LRANGE', key, '0', '-1'),
    set: async () => inOrder(await run('SMEMBERS', key)),
    zset: () => run('ZRANGE', key, '0', '-1', 'WITHSCORES'),
    stream: () => run('XINFO', 'STREAM', key, 'FULL', 'COUNT', '0'),
    async hash() {
      const fields = inOrder(await run('HKEYS', key));
      const expiries = await run('HPEXPIRETIME', key, 'FIELDS', `${fields.length}`, ...fields);
      return [fields, await run('HMGET', key, ...fields), expiries];
    },
  };
  return { type, encoding, content: await readers[type as string]!() };
}

async function buildAndDump(run: Run, commands: string[][]) {
  await run('DEL', 'k');
  for (const args of commands) await run(...args);
  return (await run('DUMP', 'k')) as string;
}

test.each(SAMPLES)('$name crosses to real Redis and back', async ({ commands, encoding, varies }) => {
  const payloads: string[] = [];
  for (const [from, to] of [
    [ours, theirs],
    [theirs, ours],
  ] as const) {
    const payload = await buildAndDump(from, commands);
    const original = await describe(from, 'k');
    expect(original.encoding).toBe(encoding);
    expect(await to('RESTORE', 'copy', '0', payload, 'REPLACE')).toBe('OK');
    expect(await describe(to, 'copy')).toEqual(original);
    const again = (await to('DUMP', 'copy')) as string;
    expect(contentOf(again)).toEqual(contentOf(payload));
    payloads.push(payload);
  }
  if (!varies) expect(payloads[0]).toBe(payloads[1]);
});

test.each(OLD_PAYLOADS)('$name is restored as real Redis restores it', async ({ payload }) => {
  for (const run of [ours, theirs]) expect(await run('RESTORE', 'old', '0', payload, 'REPLACE')).toBe('OK');
  expect(await describe(ours, 'old')).toEqual(await describe(theirs, 'old'));
});

test('strings are compressed to the bytes of real Redis, or left alone when it leaves them', async () => {
  const random = new Random(1);
  for (let round = 0; round < 1500; round++) {
    const letters = random.pick([2, 4, 16, 256]);
    const length = random.between(18, random.pick([40, 120, 12_000]));
    let text = '';
    while (text.length < length) {
      const from = random.below(text.length + 1);
      text +=
        random.below(8) === 0 ? text.slice(from, from + random.below(30)) : String.fromCharCode(random.below(letters));
    }
    const commands = [['SET', 'k', text]];
    expect(await buildAndDump(ours, commands), `round ${round}`).toBe(await buildAndDump(theirs, commands));
  }
});
