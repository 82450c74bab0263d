import type { Call, Spec, TrialLab } from 'keydojo/spec';

const QUICK_MS = 50;
const MIN_GAP_MS = 9000;

const rowOf = (lab: TrialLab, id: number): unknown =>
  lab.sql('SELECT id, name, price FROM products WHERE id = ?', [id])[0];

/** Reads product 1 about once a second, on each of `instances` at once. */
async function readSteadily(
  lab: TrialLab,
  seconds: number,
  instances: readonly string[],
  judge: (calls: readonly Call[]) => void,
): Promise<void> {
  const endMs = lab.nowMs + seconds * 1000;
  while (lab.nowMs < endMs) {
    const calls = instances.map((instance) => lab.start(instance, 'getProduct', [1], { afterMs: 970 }));
    await lab.finish(calls);
    judge(calls);
  }
}

function expectQuick(lab: TrialLab, call: Call): void {
  const tookMs = Math.round(call.endMs - call.startMs);
  if (tookMs <= QUICK_MS) return;
  lab.fail({
    mistake: 'waited',
    expected: { en: 'an answer within 50 ms', ko: '50 ms 안에 응답' },
    found: `${tookMs} ms`,
    consequence: {
      en: `a reader of a popular product waited ${tookMs} ms`,
      ko: `인기 상품을 읽는 호출이 ${tookMs} ms를 기다렸습니다.`,
    },
    calls: [call],
  });
}

function expectFewReads(lab: TrialLab, calls: readonly Call[]): void {
  const { queries } = lab;
  if (queries.every(({ atMs }, index) => index === 0 || atMs - queries[index - 1].atMs >= MIN_GAP_MS)) return;
  lab.fail({
    mistake: 'too-many-reads',
    expected: { en: 'database reads at least 9 s apart', ko: 'DB 읽기 간격 9초 이상' },
    found: { en: 'two reads closer than that', ko: '그보다 짧은 간격의 읽기' },
    consequence: { en: 'the database was read twice within 9 s', ko: '9초 안에 DB를 두 번 읽었습니다.' },
    calls,
  });
}

export const spec: Spec = {
  exports: ['getProduct'],
  trials: [
    {
      check: 'no-wait',
      async run(lab) {
        for (const id of [2, 1])
          lab.expect(await lab.call('A', 'getProduct', id), rowOf(lab, id), { mistake: 'wrong-row' });
        await readSteadily(lab, 125, ['B'], ([call]) => {
          lab.expect(call, rowOf(lab, 1), { mistake: 'wrong-row', calls: [] });
          expectQuick(lab, call);
        });
      },
    },
    {
      check: 'one-read',
      async run(lab) {
        let earlier: readonly Call[] = [];
        await readSteadily(lab, 65, lab.instances, (calls) => {
          expectFewReads(lab, [...earlier, ...calls]);
          for (const call of calls) lab.expect(call, rowOf(lab, 1), { mistake: 'wrong-row', calls: [] });
          earlier = calls;
        });
      },
    },
    ...[['B'], []].map((readers) => ({
      check: 'fresh',
      async run(lab: TrialLab) {
        const first = await lab.call('A', 'getProduct', 1);
        lab.sql('UPDATE products SET price = 39000 WHERE id = 1');
        lab.note({ en: 'The price changes, and 62 s pass', ko: '가격이 바뀌고 62초가 지납니다' });
        const dueMs = lab.nowMs + 62_000;
        if (readers.length > 0) await readSteadily(lab, 60, readers, () => {});
        await lab.sleep(Math.max(dueMs - lab.nowMs, 0));
        lab.expect(await lab.call('A', 'getProduct', 1), rowOf(lab, 1), { mistake: 'stale', calls: [first] });
      },
    })),
    {
      check: 'rests',
      async run(lab) {
        const call = await lab.call('A', 'getProduct', 1);
        await lab.sleep(120_000);
        const known = lab.queries.length;
        await lab.sleep(120_000);
        if (lab.queries.length === known) return;
        lab.fail({
          mistake: 'never-rests',
          expected: { en: 'no more queries', ko: '추가 쿼리 없음' },
          found: { en: `${lab.queries.length - known} more`, ko: `추가 쿼리 ${lab.queries.length - known}건` },
          consequence: {
            en: 'a product was still being loaded two minutes after its last reader',
            ko: '마지막으로 읽힌 지 2분이 지난 상품을 계속 DB에서 읽었습니다.',
          },
          calls: [call],
        });
      },
    },
  ],
};
