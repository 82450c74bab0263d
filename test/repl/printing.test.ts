import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatReply } from '../../src/repl/format.ts';
import { harmless } from '../../src/repl/harmless.ts';
import { presentReply } from '../../src/repl/present.ts';
import { bytesFromText } from '../../src/resp/bytes.ts';
import { double, errorReply, map, NULL_ARRAY, OK, pairs, type Reply, set, verbatim } from '../../src/resp/reply.ts';

test.each<[Reply, string]>([
  [OK, 'OK'],
  [2n ** 63n - 1n, '(integer) 9223372036854775807'],
  [NULL_ARRAY, '(nil)'],
  ['a"\n\xff', '"a\\"\\n\\xff"'],
  [errorReply(bytesFromText('ERR 한')), '(error) ERR 한'],
  [[[], set([]), map([])], '1) (empty array)\n2) (empty set)\n3) (empty hash)'],
  [[true, double('1.5'), set(['a', 'b'])], '1) (true)\n2) (double) 1.5\n3) 1~ "a"\n   2~ "b"'],
  [map(['a', [1], 'b', [1, 2]]), '1# "a" => 1) (integer) 1\n2# "b" => \n   1) (integer) 1\n   2) (integer) 2'],
  [pairs(['a', 'b']), '1) 1) "a"\n   2) "b"'],
])('reply %# prints as in redis-cli', (reply, expected) => {
  expect(formatReply(reply)).toBe(expected);
});

test('numbers are aligned to the widest, and nested rows under them', () => {
  const lines = formatReply([['a', 'b'], ...Array(9).fill(null)]).split('\n');
  expect([lines[0], lines[1], lines[10]]).toEqual([' 1) 1) "a"', '    2) "b"', '10) (nil)']);
});

test('reports print bare, and gain no line break in a pipe', () => {
  expect(presentReply('a:1\r\nb:2\r\n', ['INFO'], false)).toMatchObject([{ text: 'a:1\r\nb:2' }]);
  expect(presentReply(verbatim('id=1'), ['client', 'LIST'], true)).toMatchObject([{ stdout: 'id=1' }]);
  expect(presentReply('id=1', ['client', 'getname'], true)).toMatchObject([{ stdout: '"id=1"\n' }]);
});

test('a reply of very many values is cut with a count, but not in a pipe', () => {
  const reply = ['0', Array(1_000_000).fill('x')];
  const [shown, note] = presentReply(reply, ['SCAN'], false);
  expect(shown).toMatchObject({ text: expect.stringMatching(/\n {7}999\) "x"$/) });
  expect(note).toMatchObject({ text: { en: expect.stringContaining('first 1,000 of 1,000,001 values') } });
  expect(presentReply(Array(1001).fill('x'), ['KEYS'], true)).toMatchObject([
    { text: expect.stringMatching(/1001\) "x"$/) },
  ]);
});

test('a very long value is cut with a count', () => {
  const [shown, note] = presentReply('x'.repeat(5_000_000), ['GET'], false);
  expect(shown).toMatchObject({ text: `"${'x'.repeat(65_536)}"...` });
  expect(note).toMatchObject({ text: { en: expect.stringContaining('first 65,536 of 5,000,000 bytes') } });
});

test('a reply that just fits gets no note', () => {
  expect(presentReply(Array(1000).fill('x'), ['KEYS'], false)).toHaveLength(1);
});

test('escaped UTF-8 is also shown decoded, and binary data is not', () => {
  const reply = ['plain', bytesFromText('한 글'), bytesFromText('k\u200b'), '\xc3\xa9\x00', '\xc3\xa9\xff'];
  expect(presentReply(reply, ['MGET'], false)[1]).toMatchObject({
    text: { en: 'As UTF-8 text: "한 글", "k<U+200B>"' },
  });
});

test('escape sequences and reordering marks become visible text', () => {
  expect(harmless('a\x1b[2J\x9b\rb\r\n\u202e한\t')).toBe('a\\x1b[2J\\x9b\\x0db\n<U+202E>한\t');
});

test('no control character but tab and line feed survives', () => {
  const property = fc.property(fc.uint8Array(), (codes) => {
    expect(harmless(String.fromCharCode(...codes)).replace(/[\t\n]/g, '')).not.toMatch(/\p{Cc}/u);
  });
  fc.assert(property, { seed: 1 });
});
