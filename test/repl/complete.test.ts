import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ALL_COMMANDS } from '../../src/catalog/commands.ts';
import { argumentHint, asArgument, complete } from '../../src/repl/complete.ts';
import { usageOf } from '../../src/repl/usage.ts';
import { bytesFromArray, bytesFromText } from '../../src/resp/bytes.ts';
import { splitArguments } from '../../src/resp/split.ts';

const KEYS = ['user:2', 'user:1', 'my key', '이름', 'bin\x01'];
const sources = {
  controls: [':wait', ':undo'],
  keys: async (prefix: string) => KEYS.filter((key) => key.startsWith(prefix)),
};

test.each([
  ['HGETA', ['HGETALL']],
  ['hgeta', ['hgetall']],
  ['3 PIN', ['PING']],
  ['CONFIG RE', ['RESETSTAT', 'REWRITE']],
  ['HELP @h', ['@hash', '@hyperloglog']],
  ['help xle', ['xlen']],
  [':w', [':wait']],
  ['SET k v EX 10 ', ['GET', 'NX', 'XX']],
  ['SET k v NX GET P', ['PX', 'PXAT']],
  ['SET k v EX ', []],
  ['SET k ', []],
  ['ZADD z CH G', ['GT']],
  ['LMOVE a b ', ['LEFT', 'RIGHT']],
  ['GET us', ['user:1', 'user:2']],
  ['DEL a b my', ['"my key"']],
  ['GET "my k', ['"my key"']],
  ['GET 이', ['이름']],
  ['OBJECT ENCODING b', ['"bin\\x01"']],
  ['XREAD COUNT 2 STREAMS m', ['"my key"']],
  ['NOSUCH ', []],
])('"%s" completes to %j', async (typed, expected) => {
  expect((await complete(typed, sources)).candidates).toEqual(expected);
});

test.each([
  ['GET', ' key'],
  ['GET ', 'key'],
  ['GET k', ''],
  ['GE', ''],
  ['config', ' subcommand'],
  ['config get ', 'parameter [parameter ...]'],
  ['HSET h f ', 'value [field value ...]'],
  ['SET k v EX 10 ', '[NX|XX] [GET]'],
  ['BLPOP a ', '[key ...] timeout'],
  ['SET k "a ', ''],
])('"%s" is followed by the hint "%s"', (line, expected) => {
  expect(argumentHint(line)).toBe(expected);
});

test('the hint after any bare command is the rest of its usage', () => {
  for (const command of ALL_COMMANDS) {
    const name = command.name.replace('|', ' ').toUpperCase();
    expect(name + argumentHint(name)).toBe(usageOf(command));
  }
});

test('any key, once completed, splits back into the same bytes', () => {
  const keys = fc.oneof(
    fc.uint8Array().map(bytesFromArray),
    fc.string({ unit: 'binary' }).map(bytesFromText),
    fc.string(),
  );
  const property = fc.property(keys, (key) => {
    expect(splitArguments(bytesFromText(asArgument(key)))).toEqual([key]);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
