import { expect, test } from 'vitest';
import type { Lab } from '../../src/lab/lab.ts';
import { DEFAULT_WORKLOAD } from '../../src/lab/traffic/workload.ts';
import { say, startLab } from './support.ts';

const figuresOf = ({ run }: Lab) => run.traffic!.figures(run.traffic!.latest('w')!);

function labWriting(write: string, kept: string) {
  const mix = [{ weight: 1, send: [write, 'WAIT 1 20'] }];
  const w = { ...DEFAULT_WORKLOAD, rate: 10, durationMs: 3000, mix, kept };
  return startLab({ topology: 'replicated', layout: { replicas: 1 }, workloads: { w } });
}

/** The first ten writes are acknowledged. The other twenty are stored, but no replica confirms them. */
const HALF_CONFIRMED = [':traffic start w', ':wait 1s', ':partition 7001 | 7002', ':wait 3s'];

test.each([
  ['RPUSH orders order:{n}', 'LLEN orders', 'LREM orders 1 order:{n}'],
  ['SADD orders order:{n}', 'SCARD orders', 'SREM orders order:{n}'],
  ['ZADD orders {n} order:{n}', 'ZCARD orders', 'ZREM orders order:{n}'],
  ['HSET orders order:{n} paid', 'hlen orders', 'HDEL orders order:{n}'],
  ['SET 주문:{n} paid', 'DBSIZE', 'DEL 주문:{n}'],
])('a failed %s that was stored does not hide a lost one', async (write, kept, lose) => {
  const lab = await labWriting(write, kept);
  await say(lab, ...HALF_CONFIRMED);
  expect(await figuresOf(lab)).toMatchObject({ acknowledgedWrites: 10, errors: 20, lostWrites: 0 });
  await say(lab, `:bulk 4 ${lose}`);
  expect((await figuresOf(lab)).lostWrites).toBe(4);
});

test('failed writes that are gone are not lost ones, even if an earlier run stored the same items', async () => {
  const lab = await labWriting('RPUSH orders order:{n}', 'LLEN orders');
  await say(lab, ':traffic w', ...HALF_CONFIRMED, 'LTRIM orders 0 39');
  expect(await figuresOf(lab)).toMatchObject({ acknowledgedWrites: 10, errors: 20, lostWrites: 0 });
  await say(lab, 'LTRIM orders 0 36');
  expect((await figuresOf(lab)).lostWrites).toBe(3);
});
