import type { Call, Spec, TrialLab } from 'keydojo/spec';

/** Another instance gives the database's price, without asking the database. */
async function expectHit(lab: TrialLab, mistake: string, calls: readonly Call[]): Promise<void> {
  const [{ price }] = lab.sql('SELECT price FROM products WHERE id = 1');
  const known = lab.queries.length;
  const read = await lab.call('C', 'getPrice', 1);
  lab.expect(read, price, { mistake, calls });
  if (lab.queries.length === known) return;
  lab.fail({
    mistake: 'missed',
    expected: { en: 'a cache hit', ko: '캐시 히트' },
    found: { en: 'a query', ko: 'DB 쿼리' },
    consequence: { en: 'the next read went to the database', ko: '다음 읽기가 DB로 갔습니다.' },
    calls: [...calls, read],
  });
}

/** B sets the price wherever A's call stalls. */
const overtake =
  (name: string, ...args: number[]) =>
  async (lab: TrialLab): Promise<void> => {
    lab.disturb();
    const first = lab.start('A', name, args);
    await lab.untilInterrupted(first);
    lab.calm();
    const calls = [first, lab.start('B', 'setPrice', [1, 45000], { afterMs: 20 })];
    await lab.finish(calls);
    await expectHit(lab, 'overwritten', calls);
  };

export const spec: Spec = {
  exports: ['getPrice', 'setPrice'],
  trials: [
    {
      check: 'through',
      async run(lab) {
        const calls = [await lab.call('A', 'getPrice', 1)];
        await expectHit(lab, 'stale', calls);
        for (const price of [51000, 0, 51000]) {
          calls.push(await lab.call('A', 'setPrice', 1, price));
          const [saved] = lab.sql('SELECT price FROM products WHERE id = 1');
          if (saved.price !== price)
            lab.fail({ mistake: 'not-saved', expected: `${price}`, found: `${saved.price}`, calls });
          await expectHit(lab, 'stale', calls.slice(-2));
        }
        lab.expect(await lab.call('B', 'getPrice', 2), 15000, { mistake: 'stale', calls });
        await lab.sleep(59_000);
        await expectHit(lab, 'stale', calls.slice(-1));
      },
    },
    { check: 'overlap', stallsMs: [500], run: overtake('setPrice', 1, 51000) },
    { check: 'overlap', stallsMs: [500], run: overtake('getPrice', 1) },
    {
      check: 'expires',
      async run(lab) {
        const calls = [await lab.call('A', 'setPrice', 1, 51000), await lab.call('B', 'getPrice', 2)];
        await lab.skip(601_000);
        const [left] = await lab.contents();
        if (left === undefined) return;
        lab.fail({
          mistake: 'no-ttl',
          expected: { en: 'no keys', ko: '남은 키 없음' },
          found: left.key,
          consequence: {
            en: `${left.key} was still in Redis after ten idle minutes`,
            ko: `10분 동안 쓰이지 않은 ${left.key} 키가 Redis에 남았습니다.`,
          },
          calls,
        });
      },
    },
  ],
};
