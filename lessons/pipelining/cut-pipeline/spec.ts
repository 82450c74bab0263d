import type { Spec, TrialLab } from 'keydojo/spec';

/** A round trip takes 1 ms. */
const UNDER_TWO_TRIPS_MS = 1.9;

async function expectBalances(lab: TrialLab, allowed: readonly string[], mistake: string): Promise<void> {
  const found = String(await lab.redis('MGET', 'points:ada', 'points:bob'));
  if (allowed.includes(found)) return;
  const consequence = {
    en: `another client read the balances ${found}`,
    ko: `다른 클라이언트가 읽은 잔액은 ${found}입니다.`,
  };
  lab.fail({ mistake, expected: allowed.join(' / '), found, consequence });
}

export const spec: Spec = {
  exports: ['transfer'],
  trials: [
    {
      check: 'moves',
      async run(lab) {
        await lab.call('A', 'transfer', 'ada', 'bob', 30);
        await expectBalances(lab, ['70,130'], 'wrong-balance');
        await lab.call('B', 'transfer', 'bob', 'ada', 135);
        await expectBalances(lab, ['205,-5'], 'wrong-balance');
      },
    },
    {
      check: 'whole',
      stallsMs: [200],
      kills: true,
      async run(lab) {
        lab.disturb();
        const call = lab.start('A', 'transfer', ['ada', 'bob', 30]);
        await lab.untilInterrupted(call);
        lab.calm();
        await lab.sleep(2);
        await expectBalances(lab, ['100,100', '70,130'], 'half-seen');
        await lab.finish([call]);
      },
    },
    {
      check: 'one-trip',
      async run(lab) {
        await lab.call('A', 'transfer', 'ada', 'bob', 1);
        const call = await lab.call('A', 'transfer', 'ada', 'bob', 2);
        const tookMs = call.endMs - call.startMs;
        if (tookMs > UNDER_TWO_TRIPS_MS)
          lab.fail({ mistake: 'round-trips', expected: '1 ms', found: `${Math.round(tookMs)} ms`, calls: [call] });
      },
    },
  ],
};
