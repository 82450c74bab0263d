import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileGlob } from '../../src/engine/syntax/glob.ts';
import { Engine } from '../support/engine.ts';

const AS_REGEX: Record<string, string> = {
  a: 'a',
  b: 'b',
  '?': '.',
  '*': '.*',
  '[ab]': '[ab]',
  '[^a]': '[^a]',
  '[c-b]': '[b-c]',
  '\\*': '\\*',
};

test('a glob accepts what the equivalent regular expression accepts', () => {
  const tokens = fc.array(fc.constantFrom('*', ...Object.keys(AS_REGEX)), { maxLength: 7 });
  const text = fc.string({ unit: fc.constantFrom('a', 'a', 'b', 'c', '*'), minLength: 1, maxLength: 8 });
  fc.assert(
    fc.property(tokens, fc.array(text, { minLength: 10 }), (parts, texts) => {
      const regex = new RegExp(`^${parts.map((part) => AS_REGEX[part]).join('')}$`);
      expect(texts.filter(compileGlob(parts.join('')))).toEqual(texts.filter((each) => regex.test(each)));
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test.each([31, 32, 33, 64, 65, 1024])('%i characters between two stars are found, and one fewer is not', (length) => {
  const matches = compileGlob(`*${'a'.repeat(length - 1)}[b]*`);
  expect(matches(`x${'a'.repeat(length + 5)}bx`)).toBe(true);
  expect(matches(`xx${'a'.repeat(length - 2)}bx`)).toBe(false);
});

test('patterns that would make a backtracking matcher hang are answered', async () => {
  const client = new Engine().connect();
  await client.run(['SET', 'a'.repeat(1_000_000), 'v']);
  for (const pattern of [`${'a*'.repeat(900)}b*`, `*${'a'.repeat(100_000)}b`, `*${'?'.repeat(1000)}b*`]) {
    expect(await client.run(['KEYS', pattern])).toEqual([]);
  }
});

test('as in Redis, more than a thousand nested stars match nothing', () => {
  const text = 'a'.repeat(2000);
  expect(compileGlob(`${'*a'.repeat(1000)}*`)(text)).toBe(true);
  expect(compileGlob('*a'.repeat(1001))(text)).toBe(false);
});

test('a pattern too large to match quickly is refused', async () => {
  const client = new Engine().connect();
  expect(await client.run(['KEYS', `*${'a'.repeat(1025)}*`])).toMatch(/^ERR Keydojo limit: .* between two stars/);
  expect(await client.run(['SCAN', '0', 'MATCH', '[a]'.repeat(50_000)])).toMatch(/^ERR Keydojo limit: .* bytes long/);
});
