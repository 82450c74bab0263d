import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkPage } from '../../src/course/docs-examples/check-page.ts';
import { rewrite } from '../../src/course/docs-examples/rewrite.ts';

const fence = (...rows: string[]) => `\`\`\`redis\n${rows.join('\n')}\n\`\`\`\n\n`;
const element = (attributes: string, inside: string) =>
  `<keydojo-sandbox ${attributes}>\n\n${inside}</keydojo-sandbox>\n\n`;
const count = (to: number) => fence('> INCR n', `(integer) ${to}`);

async function findings(file: string, upgrade = {}) {
  return (await checkPage(file, upgrade)).differences.map(({ line, kind }) => `${line} ${kind}`);
}

const rewritten = async (file: string) => rewrite(file, (await checkPage(file, {})).differences).file;

test('a difference has its line, its command, and both outputs', async () => {
  expect((await checkPage(`# T\n\n${fence('> SET k v', 'OK', '> GET k', '"w"')}`, {})).differences).toMatchObject([
    { kind: 'stale', line: 6, command: 'GET k', expected: ['"w"'], actual: ['"v"'] },
  ]);
});

test('plain blocks share the server of the page, named sandboxes their own, and the others none', async () => {
  const named = (to: number) => element("name='a'", count(to));
  const file = count(1) + named(1) + element('', count(1)) + count(2) + named(2) + element('name=page', count(3));
  expect(await checkPage(file + element('setup="SET n &#52;"', count(5)), {})).toEqual({
    blockCount: 7,
    commandCount: 7,
    differences: [],
    faults: [],
  });
  expect(await findings(count(1) + count(1))).toEqual(['7 stale']);
  expect(await findings(count(1) + count(1), { separate: true })).toEqual([]);
  expect(await findings(`<script src="/embed.js?upgrade=separate"></script>\n\n${count(1)}${count(1)}`)).toEqual([]);
});

test('what the page would not run is not checked', async () => {
  const file = `\`\`\`\`md\n${element('', count(7))}\`\`\`\`\n<!--\n${count(7)}-->\nUse \`<keydojo-sandbox>\`.\n\n\`\`\`redis-conf\nsave 1\n\`\`\`\n${count(1)}`;
  expect(await checkPage(file, {})).toEqual({ blockCount: 1, commandCount: 1, differences: [], faults: [] });
});

test('a bad attribute, an unclosed sandbox and a failing setup are problems', async () => {
  const { faults, differences } = await checkPage(
    `${element('topology="ring"', count(1))}${element('setup="SET a"', count(1))}<keydojo-sandbox>\n`,
    {},
  );
  expect(faults.map(({ line }) => line).sort()).toEqual([1, 19]);
  expect(differences).toMatchObject([{ line: 10, kind: 'failed', command: 'SET a' }]);
});

test('marks allow another order or another reply, and nothing more', async () => {
  const hash = (mark: string, ...items: string[]) =>
    findings(
      fence(
        '> HSET h a 1 b 2',
        '(integer) 2',
        `> HGETALL h ${mark}`,
        ...items.map((item, at) => `${at + 1}) "${item}"`),
      ),
    );
  expect(await hash('# unordered', 'b', '2', 'a', '1')).toEqual([]);
  expect(await hash('# unordered', 'b', '1', 'a', '2')).toEqual(['4 stale']);
  expect(await hash('', 'b', '2', 'a', '1')).toEqual(['4 stale']);
  expect(await hash('# varies by day', 'x')).toEqual([]);
  const scan = ['> SADD s 1 2', '(integer) 2', '# unordered', '> SSCAN s 0', '1) "0"', '2) 1) "2"', '   2) "1"'];
  expect(await findings(fence(...scan))).toEqual([]);
  expect(await findings(fence('# varies', '> TIME 1', '1) "5"'))).toEqual(['3 failed']);
});

test('an ellipsis stands for any text', async () => {
  const list = (...rows: string[]) => findings(fence('> RPUSH l a b c', '(integer) ...', '> LRANGE l 0 -1', ...rows));
  expect(await list('1) "a"', '…', '3) "c"')).toEqual([]);
  expect(await list('1) "a"', '...', '2) "b"', '3) "c"', '...')).toEqual([]);
  expect(await list('1) "a"', '...', '2) "b"')).toEqual(['4 stale']);
});

test('a block that shows no output only has to run without errors', async () => {
  const file = fence('SET k v', 'INCR k');
  expect(await findings(file)).toEqual(['3 failed']);
  expect(await rewritten(file)).toBe(file);
});

test('a later block serves a client that waits, unless the author shows its timeout', async () => {
  const push = (length: number) => fence('> RPUSH q a', '(integer) 1', '> LLEN q', `(integer) ${length}`);
  expect(await findings(fence('> BLPOP q 5', '1) "q"', '2) "a"') + push(0))).toEqual([]);
  expect(await findings(fence('> BLPOP q 5', '(nil)', '(5.01s)') + push(1))).toEqual([]);
  expect(await findings(fence('> BLPOP q 0', '1) "q"', '2) "a"'))).toEqual(['2 failed']);
});

test("among several nodes a prompt's port picks one, and with one server it makes no difference", async () => {
  const rows = (reply: string) => fence('127.0.0.1:7001> SET k v', 'OK', '127.0.0.1:7002> DEL k', reply);
  expect(await findings(rows('(error) READONLY ...'), { topology: 'replicated' })).toEqual([]);
  expect(await findings(rows('(integer) 1'))).toEqual([]);
});

test('what is not simulated is set apart with all that may depend on it, and never rewritten', async () => {
  const rows = [
    '> JSON.SET doc $ 1',
    'OK',
    '> RENAME doc new',
    'OK',
    '> TYPE new',
    'ReJSON-RL',
    '> DBSIZE',
    '(integer) 1',
  ];
  const file = (value: string) => fence(...rows, '> GET other', value);
  expect(await findings(file('"x"'))).toEqual([...[2, 4, 6, 8].map((line) => `${line} uncheckable`), '10 stale']);
  expect(await rewritten(file('"x"'))).toBe(file('(nil)'));
});

test('a command that Redis 8.0 lacks is a problem, and its output is left alone', async () => {
  const file = fence('> GRAPH.QUERY g x', '1) "a"', '> EXISTS g', '(integer) 1');
  expect(await findings(file)).toEqual(['2 failed', '4 uncheckable']);
  expect(await rewritten(file)).toBe(file);
});

const fixture = (name: string) => readFileSync(new URL(`../fixtures/docs-${name}.md`, import.meta.url), 'utf8');

test.each([
  ['LF', (text: string) => text],
  ['CRLF and a BOM', (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ['CR', (text: string) => text.replaceAll('\n', '\r')],
  ['no last line break', (text: string) => text.trimEnd()],
])('rewriting a file with %s changes only stale output, in lists, tabs, quotes and HTML', async (_, saved) => {
  expect(await findings(saved(fixture('stale')))).toEqual([2, 11, 19, 27, 32, 38].map((line) => `${line} stale`));
  expect(await rewritten(saved(fixture('stale')))).toBe(saved(fixture('fresh')));
  expect(await findings(saved(fixture('fresh')))).toEqual([]);
});
