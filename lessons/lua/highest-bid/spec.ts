import type { Call, Spec, TrialLab } from 'keydojo/spec';

/** A round trip takes 1 ms. */
const UNDER_TWO_TRIPS_MS = 1.9;

async function expectLeader(lab: TrialLab, user: string, amount: number, mistake: string): Promise<void> {
  const expected = JSON.stringify([user, String(amount)]);
  const found = JSON.stringify(await lab.redis('HMGET', 'auction:vase', 'user', 'amount'));
  if (found === expected) return;
  const consequence = { en: 'the auction does not hold the highest bid', ko: '경매에 최고 입찰이 남아 있지 않습니다.' };
  lab.fail({ mistake, expected, found, consequence, race: mistake === 'overwritten' });
}

async function expectBid(
  lab: TrialLab,
  user: string,
  amount: number,
  accepted: boolean,
  mistake: string,
): Promise<Call> {
  const call = await lab.call(lab.random.pick(lab.instances), 'bid', 'vase', user, amount);
  lab.expect(call, accepted, { mistake });
  if (accepted) await expectLeader(lab, user, amount, mistake);
  return call;
}

export const spec: Spec = {
  exports: ['bid'],
  trials: [
    {
      check: 'rules',
      async run(lab) {
        await expectBid(lab, 'ada', 50, true, 'wrong-verdict');
        await expectBid(lab, 'bob', 95, true, 'wrong-verdict');
        await expectBid(lab, 'cho', 95, false, 'wrong-verdict');
        await expectBid(lab, 'dev', 60, false, 'wrong-verdict');
        lab.expect(await lab.call('A', 'bid', 'lamp', 'eun', 1), true, { mistake: 'wrong-verdict' });
        await expectLeader(lab, 'bob', 95, 'wrong-verdict');
      },
    },
    {
      check: 'rules',
      async run(lab) {
        await lab.redis('HSET', 'auction:vase', 'user', 'ada', 'amount', 95);
        await expectBid(lab, 'bob', 100, true, 'compared-as-text');
        await expectBid(lab, 'cho', 99, false, 'compared-as-text');
      },
    },
    {
      check: 'overlap',
      stallsMs: [100],
      async run(lab) {
        lab.disturb();
        const low = lab.start('A', 'bid', ['vase', 'bob', 20]);
        await lab.untilInterrupted(low);
        lab.calm();
        await lab.finish([low, lab.start('B', 'bid', ['vase', 'ada', 30])]);
        await expectLeader(lab, 'ada', 30, 'overwritten');
      },
    },
    {
      check: 'one-trip',
      async run(lab) {
        await lab.call('A', 'bid', 'vase', 'ada', 10);
        for (const amount of [30, 20]) {
          const call = await lab.call('A', 'bid', 'vase', 'bob', amount);
          const tookMs = call.endMs - call.startMs;
          if (tookMs > UNDER_TWO_TRIPS_MS)
            lab.fail({ mistake: 'round-trips', expected: '1 ms', found: `${Math.round(tookMs)} ms`, calls: [call] });
        }
      },
    },
    {
      check: 'any-user',
      async run(lab) {
        for (const [index, user] of ["o'brien", 'a"b\\n]]', '', '김민준'].entries()) {
          const call = lab.start('A', 'bid', ['vase', user, index + 1], { mayThrow: true });
          await lab.finish([call]);
          await expectLeader(lab, user, index + 1, 'spliced');
          lab.expect(call, true, { mistake: 'spliced' });
        }
      },
    },
  ],
};
