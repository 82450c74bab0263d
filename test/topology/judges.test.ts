import { describe, expect, test } from 'vitest';
import * as invariants from './faults/invariants.ts';
import { Ledger } from './faults/traffic.ts';
import type { Take } from './transcripts/play.ts';
import { departures, summarise } from './transcripts/recording.ts';

describe('a recording', () => {
  const take = (...lines: string[]): Take => ({
    acts: [{ title: 'act', replies: [], logs: { 7001: lines } }],
    figures: {},
    portsById: {},
    swaps: [],
  });
  const recording = summarise(
    Array(10)
      .fill([take('a', 'b', 'c'), take('a', 'c', 'b', 'd')])
      .flat(),
  );

  test.each([
    ['a b c d', []],
    ['a c b', []],
    ['b a c', ['"a" belongs before "b"']],
    ['a b', ['missing "c"']],
    ['a b c e', ['unexpected "e"']],
    ['a b c c', ['unexpected "c [2]"']],
  ])('allows only what its runs differed in: %s', (lines, expected) => {
    expect(departures(recording, take(...lines.split(' ')))).toEqual(
      expected.map((each) => `act: log of 7001: ${each}`),
    );
  });
});

describe('the invariants', () => {
  const idOf = (port: number) => String(port).repeat(10);
  const log = (port: number, ...texts: string[]) => ({
    port,
    id: idOf(port),
    lines: texts.map((text) => ({ atMs: 1, role: 'M', text })),
  });
  const vote = (port: number) => `+vote-for-leader ${idOf(port)} 1`;
  const winner = (port: number) => log(port, '+new-epoch 1', '+try-failover', vote(port), '+elected-leader');

  test('pass a fair election', () => {
    const logs = [winner(7004), log(7005, vote(7004))];
    const { oneLeaderPerEpoch, oneVotePerEpoch, noPromotionWithoutMajority } = invariants;
    expect([oneLeaderPerEpoch, oneVotePerEpoch, noPromotionWithoutMajority].flatMap((each) => each(logs))).toEqual([]);
  });

  test('find two leaders, and the double vote behind them', () => {
    const logs = [winner(7004), winner(7005), log(7006, vote(7004), vote(7005))];
    expect(invariants.oneLeaderPerEpoch(logs)).toEqual(['epoch 1 had two leaders']);
    expect(invariants.oneVotePerEpoch(logs)).toEqual(['7006 voted twice in epoch 1']);
  });

  test('find a win without a majority, and a promotion without a win', () => {
    expect(
      invariants.noPromotionWithoutMajority([winner(7004), log(7002, 'Setting secondary replication ID')]),
    ).toEqual(['7004 won epoch 1 with 1 votes', '7002 was promoted with no election won']);
  });

  test('tell lost, doubled and refused writes from those that may have gone either way', () => {
    const ledger = new Ledger();
    ledger.acknowledged.add('kept').add('lost');
    ledger.unanswered.add('arrived').add('never arrived');
    const stored = ['kept', 'kept', 'arrived', 'other'];
    expect(invariants.lostWrites(ledger, stored)).toEqual(['lost']);
    expect(invariants.onlyWhatWasWritten(ledger, stored)).toEqual([
      'kept was applied twice',
      'other was refused, yet applied',
    ]);
  });
});
