import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hintForBadQuotes, hintForReply } from '../../src/repl/hints.ts';
import { parseLine } from '../../src/repl/line.ts';
import { errorReply, OK } from '../../src/resp/reply.ts';
import { Client } from './client.ts';
import { CORRECT, MISTAKES } from './typed-lines.ts';

async function hintsFor(...lines: string[]) {
  const outputs = await new Client().enter(...lines);
  return outputs.flatMap((output) => (output.kind === 'note' && output.tone === 'hint' ? [output.text] : []));
}

test.each(MISTAKES)('%s gets one line of hint in both languages', async (line, expected) => {
  const hints = await hintsFor(line);
  expect(hints.map(({ en }) => en)).toEqual([expect.stringContaining(expected)]);
  expect(hints[0]!.ko).toMatch(/^.*[가-힣].*$/);
});

test.each(CORRECT)('%s gets no hint', async (line) => {
  expect(await hintsFor(line)).toEqual([]);
});

test('the real reply comes before the hint', async () => {
  expect(await new Client().enter('SET k v;')).toMatchObject([{ kind: 'echo' }, { text: 'OK' }, { tone: 'hint' }]);
});

test('a wrong type names the type that the command needs and the way to check', async () => {
  const [hint] = await hintsFor('SET "my key" v', 'LPUSH "my key" a');
  expect(hint!.en).toBe('LPUSH works on a list, and the key holds another type. To see which: TYPE "my key"');
});

test('bad quotes in a transaction warn that it goes on without the line', async () => {
  expect((await hintsFor('MULTI', 'SET k "oops'))[0]!.en).toContain('EXEC would run the transaction without');
});

test('a missing option value is not blamed on spaces', async () => {
  expect((await hintsFor('SET k v EX'))[0]!.en).toMatch(/^Usage/);
});

test('no line makes the search for a hint throw', () => {
  const pieces = [
    'SET',
    'hset',
    'config',
    'EVAL',
    '2',
    'k',
    ' ',
    ' ',
    '"',
    "'",
    '\\',
    ';',
    '#',
    '{',
    '<key>',
    '\v',
    '\0',
    '\ufeff',
    '한',
  ];
  const replies = [
    OK,
    ...['syntax error', 'unknown command', 'unknown subcommand'].map((text) => errorReply(`ERR ${text}`)),
  ];
  const lines = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => parts.join(''));
  const property = fc.property(lines, fc.constantFrom(...replies), (text, reply) => {
    const line = parseLine(text);
    if (line.kind === 'bad-quotes') expect(hintForBadQuotes(text, false).en).not.toContain('undefined');
    if (line.kind === 'command') expect(hintForReply(text, line.args, reply)?.en ?? '').not.toContain('\n');
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});
