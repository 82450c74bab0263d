import 'fake-indexeddb/auto';
import { readFileSync } from 'node:fs';
import { openDB } from 'idb';
import { expect, test, vi } from 'vitest';
import { HandIns } from '../../src/ui/classroom/hand-ins.ts';
import { Journal } from '../../src/ui/classroom/journal.ts';
import { readRecord } from '../../src/ui/classroom/records.ts';
import { decodeSelection, encodeSelection } from '../../src/ui/classroom/selection/link.ts';
import { Progress } from '../../src/ui/storage/progress.ts';
import { Work } from '../../src/ui/storage/work.ts';

const fixture = (name) => readFileSync(new URL(`../fixtures/workshop/${name}`, import.meta.url), 'utf8');
const KNOWN = ['keys-and-strings', 'expiry'];

test('a selection link of version 1 opens, also after a mail program has been at it', () => {
  const payload = fixture('selection-link-v1.txt').trim().split('/')[2];
  const lessons = ['expiry', 'keys-and-strings'];
  expect(encodeSelection(lessons)).toBe(payload);
  for (const text of [payload, `${payload.replace(',', '%2c')}.`])
    expect(decodeSelection(text, KNOWN)).toEqual({ lessons, unknown: [] });
});

test('a selection link that is cut short, damaged or newer says so', () => {
  expect(decodeSelection('1.expiry,keys-an', KNOWN).unknown).toEqual(['keys-an']);
  expect(() => decodeSelection('expiry', KNOWN)).toThrow('damaged');
  expect(() => decodeSelection('2.~x', KNOWN)).toThrow('newer');
  expect(() => decodeSelection('1.other', KNOWN)).toThrow('none of');
});

test('the records and the outbox of version 1 open whole', async () => {
  const { entry, ...records } = JSON.parse(fixture('browser-v1.json'));
  vi.stubGlobal('localStorage', { getItem: (key) => JSON.stringify(records[key.replace('keydojo-class:old:', '')]) });
  for (const name of Object.keys(records)) expect(readRecord('old', name)).toEqual(records[name]);
  const upgrade = (database) => void database.createObjectStore('entries', { keyPath: ['owner', 'id'] });
  await (await openDB('keydojo-class:old', 1, { upgrade })).put('entries', entry);
  expect((await Journal.open('old', entry.owner)).waiting.value).toEqual([entry]);
  expect((await Journal.open('old', 'someone else')).waiting.value).toEqual([]);
});

test('a pass that two tabs hand in is one entry, with the times that its draft has', async () => {
  const progress = await Progress.open('tabs');
  const inputs = [{ atMs: 5000, line: 'SET a 1' }];
  const log = { inputs: [...inputs, { atMs: 6000, line: 'GET a' }], endMs: 6000 };
  await new Work(progress, { place: 'task', lessonVersion: 'a' }, undefined).save({ log });
  await progress.mark('task', { pass: { atMs: 1, answer: 'SET a 1' } });
  const tab = async () => new HandIns(await Journal.open('tabs', 'me'), progress);
  const [one, two] = [await tab(), await tab()];
  await Promise.all([one.addPasses(['task']), two.add('task', { answer: inputs }, true)]);
  expect((await tab()).of('task').map(({ work }) => work)).toEqual([{ answer: inputs }]);
});
