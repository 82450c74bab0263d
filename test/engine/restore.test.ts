import { expect, test } from 'vitest';
import { MemoryBudget } from '../../src/engine/limits.ts';
import { littleEndian } from '../../src/engine/rdb/binary.ts';
import { crc64 } from '../../src/engine/rdb/crc64.ts';
import { Layout } from '../../src/engine/rdb/format.ts';
import { packListpack } from '../../src/engine/rdb/listpack.ts';
import { compress } from '../../src/engine/rdb/lzf.ts';
import { dumpValue, seal, unseal } from '../../src/engine/rdb/payload.ts';
import { defaultSettings } from '../../src/engine/settings.ts';
import { Random } from '../../src/world/random.ts';
import { Engine, type EngineConnection } from '../support/engine.ts';
import { FULL } from '../support/full.ts';
import { OLD_PAYLOADS, payloadOf } from '../support/old-payloads.ts';
import { SAMPLES } from '../support/payloads.ts';

const BAD_FORMAT = 'ERR Bad data format';
const ROUNDS = FULL ? 500_000 : 20_000;
const TELLING_BYTES = [0, 1, 2, 0x3f, 0x40, 0x7f, 0x80, 0x81, 0xc0, 0xc3, 0xe0, 0xf0, 0xf4, 0xfe, 0xff];

/** Compressed and not, since damage to compressed data seldom gets as far as what it holds. */
async function soundContents() {
  const engine = new Engine();
  const client = engine.connect();
  const payloads = OLD_PAYLOADS.map(({ payload }) => payload);
  for (const { commands } of SAMPLES) {
    await client.run('DEL k');
    for (const args of commands) await client.run(args);
    const value = engine.server.databases[0]!.peek('k')!;
    for (const rdbcompression of [true, false])
      payloads.push(dumpValue(value, { ...defaultSettings(), rdbcompression }));
  }
  return [...new Set(payloads)].map((payload) => unseal(payload)!).filter(({ length }) => length > 8 && length < 5000);
}

function damage(content: string, random: Random) {
  const at = random.below(content.length);
  const splice = (removed: number, added: string) => content.slice(0, at) + added + content.slice(at + removed);
  const elsewhere = content.substr(random.below(content.length), random.between(1, 16));
  return random.pick([
    () => splice(1, littleEndian(random.below(256), 1)),
    () => splice(1, littleEndian(random.pick(TELLING_BYTES), 1)),
    () => splice(1, littleEndian(content.charCodeAt(at) + random.pick([-1, 1]), 1)),
    () => splice(elsewhere.length, elsewhere),
    () => splice(0, elsewhere),
    () => splice(random.between(1, 8), ''),
    () => splice(8, '\xff'.repeat(8)),
    () => splice(1, `\x80${'\x7f'.repeat(4)}`),
    () => littleEndian(random.below(27), 1) + content.slice(1),
  ])();
}

const LISTINGS: Record<string, [count: string, names: string]> = {
  set: ['SCARD k', 'SMEMBERS k'],
  zset: ['ZCARD k', 'ZRANGE k 0 -1'],
  hash: ['HLEN k', 'HKEYS k'],
  list: ['LLEN k', 'LRANGE k 0 -1'],
};

async function expectSoundStream(client: EngineConnection) {
  const ids = ((await client.run('XRANGE k - +')) as string[][]).map(([id]) => id!);
  const order = ids.map((id) => id.replace(/\d+/g, (half) => half.padStart(20, '0')));
  expect(order).toEqual([...new Set(order)].sort());
  expect(await client.run('XLEN k')).toBe(ids.length);
  expect(await client.run('XINFO STREAM k FULL COUNT 0')).toBeInstanceOf(Array);
  expect(await client.run('XADD k MAXLEN 1 * f v')).toMatch(/^\d+-\d+$|exhausted/);
  expect(await client.run('XRANGE k - +')).toHaveLength((await client.run('XLEN k')) as number);
}

async function expectSound(client: EngineConnection, type: string) {
  if (type === 'stream') await expectSoundStream(client);
  if (type === 'zset') expect(await client.run('ZCOUNT k -inf +inf')).toBe(await client.run('ZCARD k'));
  if (type in LISTINGS) {
    const [count, names] = LISTINGS[type]!;
    const listed = (await client.run(names)) as string[];
    expect(listed.length).toBeGreaterThan(0);
    expect(await client.run(count)).toBe(type === 'list' ? listed.length : new Set(listed).size);
  }
  expect(await client.run(['RESTORE', 'again', '0', (await client.run('DUMP k')) as string, 'REPLACE'])).toBe('OK');
}

test('a damaged payload with a right checksum is refused, or gives a sound value', {
  timeout: ROUNDS * 3,
}, async () => {
  const contents = await soundContents();
  const random = new Random(1);
  // So small that believing any large stated size would show as a refusal by the budget.
  const client = new Engine({ budget: new MemoryBudget(2_000_000) }).connect();
  const acceptedTypes = new Set<unknown>();
  for (let round = 0; round < ROUNDS; round++) {
    let content = random.pick(contents);
    for (let left = random.between(1, 3); left > 0 && content !== ''; left--) content = damage(content, random);
    const reply = await client.run(['RESTORE', 'k', '0', seal(content), 'REPLACE']);
    expect(['OK', BAD_FORMAT], `round ${round}`).toContain(reply);
    // A hash may arrive with every field expired.
    const type = reply === 'OK' ? await client.run('TYPE k') : 'none';
    if (type !== 'none') await expectSound(client, type as string);
    acceptedTypes.add(type);
  }
  expect([...acceptedTypes].sort()).toEqual(['hash', 'list', 'none', 'set', 'stream', 'string', 'zset']);
});

const NAN: [string] = ['\0\0\0\0\0\0\xf8\x7f'];

test.each(
  Object.entries({
    'a set with a member twice': payloadOf(Layout.setListpack, packListpack(['a', 'a'])),
    'a hash with a field twice': payloadOf(Layout.hash, 2, 'f', '1', 'f', '2'),
    'a hash with half a field': payloadOf(Layout.hashListpack, packListpack(['f'])),
    'a sorted set with a member twice': payloadOf(Layout.sortedSetListpack, packListpack([...'a1a2'])),
    'a score that is not a number': payloadOf(Layout.sortedSet, 1, 'a', NAN),
    'an empty list': payloadOf(Layout.list, 1, 2, packListpack([])),
    'a count beyond the payload': payloadOf(Layout.set, 2n ** 62n, 'a'),
    'a length that no compression could reach': payloadOf(Layout.string, ['\xc3'], 2, 200_000_000, ['\x00a']),
  }),
)('%s is refused, and the key keeps its value', async (_, payload) => {
  const client = new Engine().connect();
  await client.run('SET k kept');
  expect(await client.run(['RESTORE', 'k', '0', payload, 'REPLACE'])).toBe(BAD_FORMAT);
  expect(await client.run('GET k')).toBe('kept');
});

test('a payload that unpacks to more than the memory budget is refused', async () => {
  const client = new Engine({ budget: new MemoryBudget(1_000_000) }).connect();
  const squeezed = (bytes: string): [[string], number, number, [string]] => {
    const compressed = compress(bytes, bytes.length)!;
    return [['\xc3'], compressed.length, bytes.length, [compressed]];
  };
  const longString = payloadOf(Layout.string, ...squeezed('a'.repeat(2_000_000)));
  const tinyElements = payloadOf(Layout.list, 1, 2, ...squeezed(packListpack(Array(100_000).fill('1'))));
  for (const payload of [longString, tinyElements]) {
    expect(await client.run(['RESTORE', 'k', '0', payload])).toContain('Keydojo limit');
  }
});

test('the checksum is CRC-64/Jones', () => {
  expect(crc64('123456789')).toBe(littleEndian(0xe9c6d914c4b8d9can, 8));
});

test('IDLETIME backdates the last use of the key', async () => {
  const client = new Engine().connect();
  await client.run(['RESTORE', 'k', '0', payloadOf(Layout.string, 'v'), 'IDLETIME', '1000']);
  expect(await client.run('OBJECT IDLETIME k')).toBe(1000);
});

test('a time to live that overflows keeps the key until the latest possible time', async () => {
  const client = new Engine().connect();
  await client.run(['RESTORE', 'k', '9223372036854775807', payloadOf(Layout.string, 'v')]);
  expect(await client.run('PEXPIRETIME k')).toBe(2n ** 63n - 1n);
});
