import 'fake-indexeddb/auto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CodeFile } from '../../src/ui/code/code-file.ts';
import { ConfFile } from '../../src/ui/conf/conf-file.ts';
import { Progress } from '../../src/ui/storage/progress.ts';
import { readProgressFile, writeProgressFile } from '../../src/ui/storage/progress-file.ts';
import { Work } from '../../src/ui/storage/work.ts';

let courses = 0;
const newProgress = () => Progress.open(`files-${courses++}`);
const openWork = async (progress: Progress) =>
  new Work(progress, { place: 'task', lessonVersion: 'a' }, (await progress.draftsAt('task'))[0]);
const answers = (progress: Progress) => async () => (await progress.draftsAt('task')).map(({ answer }) => answer);

test('a version 1 file with code and a drill’s variation is read, and written back the same', async () => {
  const fixture = readFileSync(new URL('../fixtures/progress-v1-files.json', import.meta.url), 'utf8');
  const progress = await newProgress();
  await progress.merge(await readProgressFile('keydojo', new Blob([fixture])));
  expect(new CodeFile('starter', await openWork(progress)).text.value).toBe('// 둘\nexport const one = () => 2;\n');
  expect(JSON.parse(writeProgressFile('keydojo', await progress.everything()))).toEqual(JSON.parse(fixture));
});

test('a reset keeps the code as a version of its own, until it is brought back', async () => {
  const progress = await newProgress();
  const file = new CodeFile('starter', await openWork(progress));
  file.edit('mine');
  file.reset();
  await expect.poll(answers(progress)).toEqual(['starter', 'mine']);
  file.edit(file.beforeReset.value!.text);
  await expect.poll(answers(progress)).toEqual(['mine']);
});

test('an emptied file does not come back as the starter', async () => {
  const progress = await newProgress();
  new CodeFile('starter', await openWork(progress)).edit('');
  await expect.poll(answers(progress)).toHaveLength(1);
  expect(new CodeFile('starter', await openWork(progress)).text.value.trim()).toBe('');
});

test('code is deployed ahead of the lines that run it, and of no others', async () => {
  const file = new CodeFile('x', await openWork(await newProgress()));
  const running = [':call f()', ' :CALL f', ':traffic launch', ':traffic start steady', ':traffic stopper'];
  const others = [':traffic', ':traffic stop', ':traffic  stop steady', ':traffic report', 'GET :call', ':undo'];
  expect([...running, ...others].filter((line) => file.inputAheadOf(line) === ':code "x"')).toEqual(running);
});

test('redis.conf is written once for each edit, follows the disk, and keeps edits through an undo', async () => {
  const file = new ConfFile('a', await openWork(await newProgress()));
  expect(file.inputAheadOf(':restart')).toBeUndefined();
  file.edit('b');
  expect([':undo', 'PING', 'PING'].map((line) => file.inputAheadOf(line))).toEqual([undefined, ':conf "b"', undefined]);
  file.followDisk('a', true);
  expect([file.text.value, file.inputAheadOf('PING')]).toEqual(['b', ':conf "b"']);
  file.followDisk('b, rewritten', false);
  expect([file.text.value, file.unwritten.value]).toEqual(['b, rewritten', false]);
});
