import type { Call, Spec, TrialLab } from 'keydojo/spec';

async function readEverywhere(lab: TrialLab, id: number): Promise<Call[]> {
  const calls: Call[] = [];
  for (const instance of lab.instances) calls.push(await lab.call(instance, 'getPrice', id));
  return calls;
}

async function expectPrice(lab: TrialLab, price: number, mistake: string, calls: readonly Call[]): Promise<void> {
  for (const read of await readEverywhere(lab, 1)) {
    const shown = calls.filter(({ name, instance }) => name === 'setPrice' || instance === read.instance);
    lab.expect(read, price, { mistake, calls: shown });
  }
}

export const spec: Spec = {
  exports: ['getPrice', 'setPrice'],
  trials: [
    {
      check: 'told',
      async run(lab) {
        for (const [index, price] of [39000, 0].entries()) {
          const calls = await readEverywhere(lab, 1);
          calls.push(await lab.call(lab.instances[index], 'setPrice', 1, price));
          const [saved] = lab.sql('SELECT price FROM products WHERE id = 1');
          if (saved.price !== price)
            lab.fail({ mistake: 'not-saved', expected: `${price}`, found: `${saved.price}`, calls });
          await lab.sleep(100);
          await expectPrice(lab, price, 'not-told', calls);
        }
      },
    },
    {
      check: 'told',
      stallsMs: [500],
      async run(lab) {
        await readEverywhere(lab, 1);
        lab.disturb();
        const write = lab.start('A', 'setPrice', [1, 39000]);
        await lab.untilInterrupted(write);
        lab.calm();
        const calls = [write, lab.start('B', 'getPrice', [1], { afterMs: 20 })];
        await lab.finish(calls);
        await lab.sleep(100);
        await expectPrice(lab, 39000, 'too-early', calls);
      },
    },
    {
      check: 'local',
      async run(lab) {
        await lab.sleep(1000);
        const calls = [await lab.call('B', 'getPrice', 2), await lab.call('A', 'setPrice', 1, 39000)];
        await lab.sleep(4900);
        const again = await lab.call('B', 'getPrice', 2);
        lab.expect(again, 49000, { mistake: 'not-local', calls });
        if (again.endMs - again.startMs < 0.5) return;
        lab.fail({
          mistake: 'not-local',
          expected: { en: 'an answer from memory', ko: '메모리에서 응답' },
          found: { en: 'a wait for Redis or the database', ko: 'Redis나 DB를 기다림' },
          consequence: {
            en: 'an unchanged price was fetched twice within 5 s',
            ko: '바뀌지 않은 가격을 5초 안에 두 번 가져왔습니다.',
          },
          calls: [...calls, again],
        });
      },
    },
    {
      check: 'missed',
      async run(lab) {
        const calls = await readEverywhere(lab, 1);
        lab.note({ en: "The subscribers' connections drop for a moment", ko: '구독 연결이 잠깐 끊어집니다' });
        await lab.redis('CLIENT', 'KILL', 'TYPE', 'pubsub');
        calls.push(await lab.call('A', 'setPrice', 1, 39000));
        const dueMs = lab.nowMs + 31_000;
        while (lab.nowMs + 4000 < dueMs) {
          await lab.sleep(3900);
          await readEverywhere(lab, 1);
        }
        await lab.sleep(dueMs - lab.nowMs);
        await expectPrice(lab, 39000, 'missed', calls);
      },
    },
  ],
};
