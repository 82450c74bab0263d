import fc from 'fast-check';
import { expect, test } from 'vitest';
import { defaultSettings } from '../../src/engine/settings.ts';
import { Dict } from '../../src/engine/structures/dict.ts';
import { ListValue } from '../../src/engine/values/list.ts';
import { Engine } from '../support/engine.ts';

const RUNS = { seed: 1, numRuns: 80 };
const numbered = (count: number) => Array.from({ length: count }, (_, at) => `item${at}`);

test('a list holds what an array would, through any edits and any node size', () => {
  const edit = fc.tuple(fc.nat(9), fc.nat(), fc.nat(), fc.constantFrom('a', 'b', '7', 'x'.repeat(3000)));
  const property = fc.property(fc.constantFrom(-1, 0, 3), fc.array(edit, { size: 'large' }), (nodeSize, edits) => {
    const settings = { ...defaultSettings(), 'list-max-listpack-size': nodeSize };
    let list = new ListValue();
    let model: string[] = [];
    for (const [kind, first, second, element] of edits) {
      const index = first % model.length;
      const end = second % 2 === 0 ? 'left' : 'right';
      if (kind < 3 || model.length === 0) {
        list.pushAll(end, [element, element], 0, settings);
        model.splice(end === 'left' ? 0 : model.length, 0, element, element);
      } else if (kind === 3) {
        expect(list.pop(end, settings)).toBe(end === 'left' ? model.shift() : model.pop());
      } else if (kind < 6) {
        list.insert(index, end, element, settings);
        model.splice(end === 'left' ? index : index + 1, 0, element);
      } else if (kind === 6) {
        list.replace(index, element, settings);
        model[index] = element;
      } else if (kind === 7) {
        const goes = (at: number) => at >= index && model[at] === element;
        list.removeAll([...model.keys()].filter(goes), settings);
        model = model.filter((_, at) => !goes(at));
      } else if (kind === 8) {
        list.trim(index % 3, Math.max(model.length - 1, index % 3), settings);
        model = model.slice(index % 3, -1);
      } else {
        list = list.clone();
      }
      expect(list.slice()).toEqual(model);
    }
    list.trim(0, 0, settings);
    expect(list.memoryBytes).toBe(new ListValue().memoryBytes);
  });
  fc.assert(property, RUNS);
});

test('a dict finds every key after insertions in the middle', () => {
  const property = fc.property(fc.array(fc.nat(), { size: 'large' }), (places) => {
    const dict = new Dict<number>();
    const model: string[] = [];
    for (const [at, place] of places.entries()) {
      dict.insertAt(place % (at + 1), `key${at}`, at);
      model.splice(place % (at + 1), 0, `key${at}`);
    }
    expect(dict.keys).toEqual(model);
    expect(places.map((_, at) => dict.get(`key${at}`))).toEqual([...places.keys()]);
  });
  fc.assert(property, RUNS);
});

test.each([
  ['SSCAN', 'SADD', 'SREM', (item: string) => [item]],
  ['HSCAN', 'HSET', 'HDEL', (item: string) => [item, 'value']],
])('%s meets everything that stays, while other items come and go', async (scan, add, remove, entry) => {
  const client = new Engine().connect();
  const items = numbered(1000);
  const staying = items.filter((_, at) => at % 2 === 1);
  await client.run([add, 'key', ...items.flatMap(entry)]);
  const met = new Set<string>();
  let cursor = '0';
  let step = 0;
  do {
    const [next, found] = (await client.run([scan, 'key', cursor])) as [string, string[]];
    expect(found.length).toBeLessThanOrEqual(20);
    for (const item of found) met.add(item);
    await client.run([remove, 'key', `item${step * 8}`, `item${step * 8 + 2}`]);
    await client.run([add, 'key', ...entry(`new${step++}`)]);
    cursor = next;
  } while (cursor !== '0');
  expect(staying.filter((item) => !met.has(item))).toEqual([]);
});

test('SPOP hands out every member exactly once', async () => {
  const client = new Engine().connect();
  await client.run(['SADD', 's', ...numbered(300)]);
  const popped = [await client.run('SPOP s'), await client.run('SPOP s 100'), await client.run('SPOP s 190')];
  expect([...popped, await client.run('SPOP s 50')].flat().sort()).toEqual(numbered(300).sort());
});

test('random picks reach every item, and a field comes with its own value', async () => {
  const client = new Engine().connect();
  await client.run('SADD s a b c');
  await client.run('HSET h a A b B c C');
  expect(new Set((await client.run('SRANDMEMBER s -100')) as string[])).toEqual(new Set('abc'));
  const picked = (await client.run('HRANDFIELD h -100 WITHVALUES')) as string[];
  expect(new Set(picked.join('').match(/../g))).toEqual(new Set(['aA', 'bB', 'cC']));
});

test('a sample too large to send is refused', async () => {
  const client = new Engine().connect();
  await client.run('SADD s a');
  expect(await client.run('SRANDMEMBER s -9999999999')).toMatch(/^ERR Keydojo limit/);
});
