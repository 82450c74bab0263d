import { expect, test } from 'vitest';
import { BadExample, readGroup } from '../../src/course/docs-examples/example.ts';
import { readTranscript } from '../../src/course/docs-examples/transcript.ts';

const read = (text: string) => readTranscript(text).entries.map(({ line, output }) => [line, ...output]);

test.each([
  '> ',
  '>',
  'redis> ',
  'redis 127.0.0.1:6379> ',
  '127.0.0.1:6379> ',
  '127.0.0.1:6379>\u00a0',
  '127.0.0.1:7001[2](TX)> ',
  'cache.example.com:16379(subscribed mode)> ',
  '[::1]:6379> ',
  'redis /run/redis.sock> ',
])('the prompt "%s" makes no difference, nor do a BOM and CRLF', (prompt) => {
  const text = `${prompt}SET k "a > b"\nOK\n\n${prompt}GET k\n"a > b"\n${prompt}\n`;
  const expected = [
    ['SET k "a > b"', 'OK'],
    ['GET k', '"a > b"'],
  ];
  expect(read(text)).toEqual(expected);
  expect(read(`\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual(expected);
});

test('output that looks like a prompt or a command stays output', () => {
  const output = [
    '-> Redirected to slot [866] located at 127.0.0.1:7001',
    '1) "redis> FLUSHALL"',
    '1# "a" => "b"',
    'PING',
  ];
  expect(read(['> GET k', ...output].join('\n'))).toEqual([['GET k', ...output]]);
});

test('without prompts, every line is a command unless it looks like a reply', () => {
  expect(read('SET k v\nOK\n"GET" "k"\n"hello"\nTYPE k\nset\n3 INCR n\n(integer) 1\nKEYS *\n1) "k"\n:wait 1s')).toEqual(
    [
      ['SET k v', 'OK'],
      ['"GET" "k"', '"hello"'],
      ['TYPE k', 'set'],
      ['3 INCR n', '(integer) 1'],
      ['KEYS *', '1) "k"'],
      [':wait 1s'],
    ],
  );
});

test('comments never run, and a # that is data is no comment', () => {
  const text =
    '# a\n> SET k v # b\nOK\n// c\n> SET k "x # y"\n> SADD s #tag\n> SORT s GET # GET w_*\n> INFO keyspace\n# Keyspace\n# d';
  expect(read(text)).toEqual([
    ['SET k v', 'OK'],
    ['SET k "x # y"'],
    ['SADD s #tag'],
    ['SORT s GET # GET w_*'],
    ['INFO keyspace', '# Keyspace'],
  ]);
  expect(readTranscript(text)).toMatchObject({
    closing: ['# d'],
    entries: { 0: { comments: ['# a'], remark: '# b' } },
  });
});

test("the shell's lines and redis-cli's own remarks are passed over", () => {
  const text =
    '$ docker start r\nr\n$ redis-cli -p 7000\n> BLPOP q 1\n(nil)\n(1.03s)\n> MONITOR\nOK\n^C\n$ redis-cli GET k\n(nil)';
  expect(read(text)).toEqual([['BLPOP q 1', '(nil)'], ['MONITOR', 'OK'], [':cancel'], ['GET k', '(nil)']]);
});

test('the answer to a question of redis-cli --cluster is typed', () => {
  const text =
    "$ redis-cli --cluster fix 127.0.0.1:7001\n>>> Fixing\nFix these slots? (type 'yes' to accept): yes\n[OK]";
  expect(read(text)).toEqual([
    ['--cluster fix 127.0.0.1:7001', '>>> Fixing'],
    ['yes', '[OK]'],
  ]);
});

const exampleOf = (attributes: Record<string, string>, ...texts: string[]) =>
  readGroup([{ attributes, texts }]).examples[0];

test('setup commands are parted by lines, or by a lone semicolon outside quotes', () => {
  expect(exampleOf({ setup: '\n  SET a "x ; y" ; SET b c;\n  DEL d\n', class: 'wide', 'data-v-1': '' })).toMatchObject({
    setup: ['SET a "x ; y"', 'SET b c;', 'DEL d'],
  });
});

test.each([
  [{ topolgy: 'cluster' }, [], 'no attribute "topolgy"'],
  [{ topology: 'ring' }, [], 'topology="ring"'],
  [{ panels: 'keys, charts' }, [], 'panels="charts"'],
  [{ lang: 'fr' }, [], 'lang="fr"'],
  [{ theme: 'blue' }, [], 'theme="blue"'],
  [{ height: '-3' }, [], 'height="-3"'],
  [{ seed: '1.5' }, [], 'seed="1.5"'],
  [{ time: '2026-01-01T10:00' }, [], 'time="2026-01-01T10:00"'],
  [{ exercise: 'x', name: 'y' }, [], 'cannot have "name"'],
  [{}, ['PING', 'PING'], 'one code block'],
  [{}, [':undo'], ':undo'],
  [{}, ['> :rewind 5s'], ':rewind'],
  [{}, ['PING\n'.repeat(1001)], '1,000 commands'],
])('a bad sandbox is refused with its cause: %j', (attributes, texts, cause) => {
  const example = exampleOf(attributes, ...texts);
  expect(example).toBeInstanceOf(BadExample);
  expect((example as BadExample).message).toContain(cause);
});

test('any sandbox of a name may give the topology, and one that disagrees is refused', () => {
  const { scenario, examples } = readGroup(
    [{}, { topology: 'Cluster' }, { topology: 'sentinel' }].map((attributes) => ({ attributes, texts: [] })),
  );
  expect(scenario.topology).toBe('cluster');
  expect(examples.map((example) => example instanceof BadExample)).toEqual([false, false, true]);
});
