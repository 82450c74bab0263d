import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeShared, encodeShared } from '../../src/ui/storage/share-link.ts';

const FIXTURE = readFileSync(new URL('../fixtures/share-link-v1.txt', import.meta.url), 'utf8').trim();
const origin = { seed: 7, epochMs: 1_790_000_100_000, timeZone: 'Asia/Seoul' };
const sharing = (lines: string[]) => ({
  engineVersion: 1,
  origin,
  log: { inputs: lines.map((line) => ({ atMs: 4200, line })), endMs: 20_000 },
});
const packed = (text: string) => `1.${deflateSync(text).toString('base64url')}`;

test('a version 1 link still opens', async () => {
  expect(await decodeShared(FIXTURE)).toEqual(sharing(['SET 인사 안녕']));
});

test('any lines come back as they went in', () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.string({ unit: 'binary' })), async (lines) => {
      const payload = await encodeShared(sharing(lines));
      expect(payload).toMatch(/^1\.[\w-]+$/);
      expect(await decodeShared(payload)).toEqual(sharing(lines));
    }),
    { seed: 1, numRuns: 50 },
  ));

test('a link that is cut or changed anywhere never opens as something else', async () => {
  const original = await decodeShared(FIXTURE);
  for (let at = 2; at < FIXTURE.length; at++) {
    await expect(decodeShared(FIXTURE.slice(0, at))).rejects.toThrow('damaged');
    const changed = FIXTURE.slice(0, at) + (FIXTURE[at] === 'A' ? 'B' : 'A') + FIXTURE.slice(at + 1);
    expect(await decodeShared(changed).catch(() => original)).toEqual(original);
  }
});

test('a link cannot carry inputs that would run unseen', async () => {
  const link = packed(JSON.stringify({ ...sharing([]), origin: { ...origin, setup: ['FLUSHALL'] } }));
  expect((await decodeShared(link)).origin).toEqual(origin);
});

test.each([
  ['too long', `1.${'A'.repeat(32_000)}`, 'too much input'],
  ['small but huge once unpacked', packed(' '.repeat(20_000_000)), 'too much input'],
  ['newer', FIXTURE.replace('1.', '3.'), 'newer Keydojo'],
  ['of the wrong shape', packed('{"log":1}'), 'damaged'],
])('a link that is %s is refused with the cause', async (_, payload, cause) => {
  await expect(decodeShared(payload)).rejects.toThrow(cause);
});

test('no link is made that could not be opened', async () => {
  await expect(encodeShared(sharing(['x'.repeat(500_000)]))).rejects.toThrow('too much input');
  await expect(encodeShared(sharing([randomBytes(30_000).toString('hex')]))).rejects.toThrow('too much input');
});
