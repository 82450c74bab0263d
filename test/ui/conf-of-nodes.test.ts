import { expect, test } from 'vitest';
import { ConfFile } from '../../src/ui/conf/conf-file.ts';
import { Progress } from '../../src/ui/storage/progress.ts';
import { Work } from '../../src/ui/storage/work.ts';

function openFile() {
  const progress = Progress.forThisVisit();
  const work = new Work(progress, { place: 'task', lessonVersion: '' }, undefined);
  return { progress, file: new ConfFile('appendonly no', work) };
}

test('Reset file brings back the whole file of the node that is shown', () => {
  const { file } = openFile();
  file.followDisk('port 7001', true, 7001);
  file.followDisk('port 7002', false, 7002);
  file.edit('port 1');
  file.reset();
  expect(file.text.value).toBe('port 7002');
});

test('an undo that moves the terminal keeps the edit aside, and never writes it to the other node', async () => {
  const { file, progress } = openFile();
  file.followDisk('port 7002', true, 7002);
  file.edit('port 7002\nreplica-priority 0');
  file.followDisk('port 7001', true, 7001);
  expect([file.text.value, file.inputAheadOf(':restart')]).toEqual(['port 7001', undefined]);
  await expect
    .poll(async () => (await progress.draftsAt('task')).map(({ answer }) => answer))
    .toContain('port 7002\nreplica-priority 0');
});
