import type { Spec, TrialLab } from 'keydojo/spec';

const packed = (lab: TrialLab): unknown[] => lab.sql('SELECT name FROM packed').map(({ name }) => name);

const addOrder = (lab: TrialLab, order: string): Promise<unknown> => lab.redis('XADD', 'orders', '*', 'order', order);

async function pendingCount(lab: TrialLab): Promise<number> {
  return Number(((await lab.redis('XPENDING', 'orders', 'packers')) as string[])[0]);
}

async function expectNonePending(lab: TrialLab): Promise<void> {
  const count = await pendingCount(lab);
  if (count === 0) return;
  const consequence = { en: 'a packed order is still pending', ko: '포장한 주문이 펜딩 상태로 남았습니다.' };
  lab.fail({ mistake: 'not-acknowledged', expected: 'XPENDING → 0', found: `XPENDING → ${count}`, consequence });
}

function expectPacked(lab: TrialLab, orders: readonly string[], mistake: string): void {
  const [expected, found] = [orders, packed(lab)].map((each) => `packed = ${JSON.stringify(each)}`);
  if (expected !== found) lab.fail({ mistake, expected, found });
}

/** Gives o1 to a consumer that then does nothing, and lets time pass. */
async function abandon(lab: TrialLab, seconds: number): Promise<void> {
  await addOrder(lab, 'o1');
  await addOrder(lab, 'o2');
  await lab.redis('XREADGROUP', 'GROUP', 'packers', 'bob', 'COUNT', 1, 'STREAMS', 'orders', '>');
  lab.note({ en: `bob takes o1, and ${seconds} seconds pass`, ko: `bob이 o1을 가져가고 ${seconds}초가 지납니다` });
  await lab.skip(seconds * 1000);
}

export const spec: Spec = {
  exports: ['handleNext'],
  trials: [
    {
      check: 'packs',
      async run(lab) {
        const orders = ['o1', 'o2', 'o3'];
        for (const order of orders) await addOrder(lab, order);
        for (const [index, order] of orders.entries()) {
          const call = await lab.call(lab.instances[index], 'handleNext', `worker${index + 1}`);
          lab.expect(call, order, { mistake: 'wrong-order' });
          expectPacked(lab, orders.slice(0, index + 1), 'wrong-order');
          await expectNonePending(lab);
        }
        lab.expect(await lab.call('A', 'handleNext', 'worker1'), null, { mistake: 'wrong-order' });
      },
    },
    {
      check: 'takes-over',
      async run(lab) {
        await abandon(lab, 31);
        const consequence = { en: "bob's order was left waiting", ko: 'bob의 주문이 그대로 방치되었습니다.' };
        lab.expect(await lab.call('A', 'handleNext', 'ada'), 'o1', { mistake: 'not-claimed', consequence });
        expectPacked(lab, ['o1'], 'wrong-order');
        await expectNonePending(lab);
      },
    },
    {
      check: 'takes-over',
      kills: true,
      async run(lab) {
        await addOrder(lab, 'o1');
        lab.disturb();
        await lab.call('A', 'handleNext', 'ada');
        lab.calm();
        lab.note({ en: '31 seconds pass', ko: '31초가 지납니다' });
        await lab.skip(31_000);
        await lab.call('B', 'handleNext', 'bob');
        if (packed(lab).includes('o1')) return;
        lab.fail({
          mistake: (await pendingCount(lab)) > 0 ? 'not-claimed' : 'lost',
          expected: 'packed = ["o1"]',
          found: `packed = ${JSON.stringify(packed(lab))}`,
          consequence: { en: 'o1 was never packed', ko: 'o1 주문이 끝내 포장되지 않았습니다.' },
        });
      },
    },
    {
      check: 'patient',
      async run(lab) {
        await abandon(lab, 29);
        lab.expect(await lab.call('A', 'handleNext', 'ada'), 'o2', { mistake: 'stolen' });
      },
    },
    {
      check: 'packs',
      async run(lab) {
        await abandon(lab, 31);
        await lab.finish([lab.start('A', 'handleNext', ['ada']), lab.start('B', 'handleNext', ['cho'])]);
        const found = packed(lab).filter((order) => order === 'o1').length;
        if (found > 1) lab.fail({ mistake: 'stolen', expected: 'o1 × 1', found: `o1 × ${found}`, race: true });
      },
    },
  ],
};
