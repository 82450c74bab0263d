import type { Call, Spec, TrialLab } from 'keydojo/spec';

async function books(lab: TrialLab): Promise<{ left: number; buyers: readonly unknown[] }> {
  const left = Number(await lab.redis('GET', 'tickets'));
  return { left, buyers: (await lab.redis('LRANGE', 'buyers', 0, -1)) as string[] };
}

async function expectBalanced(lab: TrialLab, stock: number, mistake: string): Promise<void> {
  const { left, buyers } = await books(lab);
  if (left >= 0 && left + buyers.length === stock) return;
  lab.fail({
    mistake,
    expected: {
      en: `tickets at least 0, and tickets + buyers = ${stock}`,
      ko: `tickets는 0 이상, tickets + 구매자 수 = ${stock}`,
    },
    found: `tickets = ${left}, buyers = ${JSON.stringify(buyers)}`,
    consequence: { en: 'the count and the buyers do not add up', ko: '남은 수량과 구매자 목록이 맞지 않습니다.' },
  });
}

async function expectSales(lab: TrialLab, stock: number, calls: readonly Call[], oversold: string): Promise<void> {
  const winners = calls.filter(({ value }) => value === true).map(({ args }) => args[0]);
  const due = Math.min(stock, calls.length);
  const counts = {
    expected: { en: `sales: ${due}`, ko: `판매 ${due}건` },
    found: { en: `sales: ${winners.length}`, ko: `판매 ${winners.length}건` },
  };
  if (winners.length > due) {
    const consequence = { en: 'more tickets were sold than there were', ko: '있는 것보다 많은 티켓이 팔렸습니다.' };
    lab.fail({ ...counts, mistake: oversold, consequence, race: true });
  }
  if (winners.length < due) {
    const consequence = {
      en: 'a buyer was refused while tickets were left',
      ko: '티켓이 남았는데 구매를 거절했습니다.',
    };
    lab.fail({ ...counts, mistake: 'gave-up', consequence });
  }
  const { buyers } = await books(lab);
  const [expected, found] = [winners, buyers].map((users) => `buyers = ${JSON.stringify([...users].sort())}`);
  if (expected !== found) lab.fail({ mistake: oversold, expected, found, race: true });
  await expectBalanced(lab, stock, oversold);
}

const rush =
  (stock: number, instances: string, oversold: string) =>
  async (lab: TrialLab): Promise<void> => {
    await lab.redis('SET', 'tickets', stock);
    const calls = [...instances].map((instance, index) => lab.start(instance, 'buy', [`user${index + 1}`]));
    await lab.finish(calls);
    await expectSales(lab, stock, calls, oversold);
  };

async function connections(lab: TrialLab): Promise<number> {
  await lab.sleep(10);
  return Number(/connected_clients:(\d+)/.exec(String(await lab.redis('INFO', 'clients')))?.[1]);
}

/** A pool may grow a little. A leak grows with every sale, or with every refusal. */
async function sellOutOneByOne(lab: TrialLab): Promise<void> {
  const stock = 10;
  await lab.redis('SET', 'tickets', stock + 1);
  let call = await lab.call('A', 'buy', 'ada');
  const before = await connections(lab);
  for (let index = 1; index <= 2 * stock; index++) call = await lab.call('A', 'buy', `user${index}`);
  const leftOpen = (await connections(lab)) - before;
  if (leftOpen < stock) return;
  lab.fail({
    mistake: 'leaked',
    expected: { en: 'connections are closed or reused', ko: '연결을 닫거나 재사용' },
    found: {
      en: `${leftOpen} more are open after ${2 * stock} calls`,
      ko: `호출 ${2 * stock}번 뒤 연결 ${leftOpen}개 증가`,
    },
    consequence: { en: 'open connections pile up', ko: '열린 연결이 계속 쌓입니다.' },
    calls: [call],
  });
}

export const spec: Spec = {
  exports: ['buy'],
  trials: [
    {
      check: 'sells',
      async run(lab) {
        await lab.redis('SET', 'tickets', 2);
        const calls: Call[] = [];
        for (const [index, user] of ['ada', 'bob', 'cho'].entries()) {
          calls.push(await lab.call(lab.instances[index], 'buy', user));
          lab.expect(calls[index], index < 2, { mistake: 'wrong-sale' });
        }
        await expectSales(lab, 2, calls, 'wrong-sale');
      },
    },
    { check: 'once', run: rush(1, 'AB', 'oversold') },
    { check: 'once', run: rush(2, 'AB', 'oversold') },
    {
      check: 'once',
      stallsMs: [1000],
      async run(lab) {
        lab.disturb();
        const first = lab.start('A', 'buy', ['ada']);
        await lab.untilInterrupted(first);
        lab.calm();
        const calls = [first, lab.start('B', 'buy', ['bob'])];
        await lab.finish(calls);
        await expectSales(lab, 1, calls, 'oversold');
      },
    },
    { check: 'once', run: rush(1, 'AA', 'shared-connection') },
    // More rivals than a few retries can outlast.
    { check: 'once', run: rush(12, 'ABC'.repeat(5), 'oversold') },
    ...[1, 0].map((stock) => ({
      check: 'whole',
      kills: true,
      async run(lab: TrialLab) {
        await lab.redis('SET', 'tickets', stock);
        lab.disturb();
        await lab.call('A', 'buy', 'ada');
        lab.calm();
        await lab.sleep(2);
        await expectBalanced(lab, stock, 'half-sale');
        const { left } = await books(lab);
        lab.expect(await lab.call('B', 'buy', 'bob'), left > 0, { mistake: 'gave-up' });
      },
    })),
    { check: 'tidy', run: sellOutOneByOne },
  ],
};
