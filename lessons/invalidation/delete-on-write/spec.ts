import type { Call, Spec, TrialLab } from 'keydojo/spec';

async function expectCurrent(lab: TrialLab, mistake: string, calls: readonly Call[]): Promise<void> {
  const [{ price }] = lab.sql('SELECT price FROM products WHERE id = 1');
  for (const instance of ['C', 'A', 'B'])
    lab.expect(await lab.call(instance, 'getPrice', 1), price, { mistake, calls });
}

function expectSaved(lab: TrialLab, prices: readonly number[], calls: readonly Call[]): void {
  const [{ price }] = lab.sql('SELECT price FROM products WHERE id = 1');
  if (!prices.includes(Number(price)))
    lab.fail({ mistake: 'not-saved', expected: prices.join(' / '), found: `${price}`, calls });
}

/** B makes its call wherever A's `setPrice` stalls. */
const duringWrite =
  (mistake: string, name: string, ...args: number[]) =>
  async (lab: TrialLab): Promise<void> => {
    await lab.call('C', 'getPrice', 1);
    lab.disturb();
    const write = lab.start('A', 'setPrice', [1, 39000]);
    await lab.untilInterrupted(write);
    lab.calm();
    const calls = [write, lab.start('B', name, args, { afterMs: 20 })];
    await lab.finish(calls);
    expectSaved(lab, [39000, ...args.slice(1)], calls);
    await expectCurrent(lab, mistake, calls);
  };

export const spec: Spec = {
  exports: ['getPrice', 'setPrice'],
  trials: [
    {
      check: 'fresh',
      async run(lab) {
        for (const price of [39000, 0]) {
          const calls = [await lab.call('A', 'getPrice', 1), await lab.call('B', 'setPrice', 1, price)];
          expectSaved(lab, [price], calls);
          await expectCurrent(lab, 'stale', calls);
        }
      },
    },
    { check: 'overlap', stallsMs: [500], run: duringWrite('refilled', 'getPrice', 1) },
    {
      // A delete that is sent beside the UPDATE, not after it, is gone before this reader stores.
      check: 'overlap',
      async run(lab) {
        const calls = [lab.start('B', 'getPrice', [1]), lab.start('A', 'setPrice', [1, 39000], { afterMs: 8 })];
        await lab.finish(calls);
        await expectCurrent(lab, 'refilled', calls);
      },
    },
    { check: 'overlap', stallsMs: [500], run: duringWrite('writers-crossed', 'setPrice', 1, 29000) },
    {
      check: 'cached',
      async run(lab) {
        await lab.call('B', 'setPrice', 2, 15000);
        const calls = [await lab.call('A', 'getPrice', 2), await lab.call('B', 'setPrice', 1, 39000)];
        await lab.sleep(59_000);
        const known = lab.queries.length;
        const again = await lab.call('C', 'getPrice', 2);
        lab.expect(again, 15000, { mistake: 'stale', calls });
        if (lab.queries.length === known) return;
        lab.fail({
          mistake: 'not-cached',
          expected: { en: 'a cache hit', ko: '캐시 히트' },
          found: { en: 'a query', ko: 'DB 쿼리' },
          consequence: {
            en: 'an unchanged price was read from the database twice within a minute',
            ko: '바뀌지 않은 가격을 1분 안에 DB에서 두 번 읽었습니다.',
          },
          calls: [...calls, again],
        });
      },
    },
    {
      check: 'bounded',
      async run(lab) {
        const first = await lab.call('A', 'getPrice', 1);
        lab.sql('UPDATE products SET price = 39000 WHERE id = 1');
        lab.note({
          en: 'A script changes the price, and an hour passes',
          ko: '스크립트가 가격을 바꾸고 한 시간이 지납니다',
        });
        await lab.skip(3_601_000);
        await expectCurrent(lab, 'no-ttl', [first]);
      },
    },
  ],
};
