import type { Call, Spec, TrialLab } from 'keydojo/spec';

const DEADLINE_MS = 500;
const MAX_QUERIES = 30;
const MIN_SERVED = 3;

const ask = (lab: TrialLab, instance: string, id: number): Call =>
  lab.start(instance, 'getProduct', [id], { mayThrow: true });

async function breakRedis(lab: TrialLab, fault: ':kill' | ':freeze'): Promise<void> {
  lab.note(
    fault === ':kill'
      ? { en: 'Redis dies', ko: 'Redis가 죽습니다' }
      : { en: 'Redis stops answering', ko: 'Redis가 응답하지 않습니다' },
  );
  await lab.enter(fault);
}

/** Each call has ended in time, by throwing or with its row. */
function expectEnded(lab: TrialLab, calls: readonly Call[]): void {
  for (const call of calls) {
    if (!(call.endMs - call.startMs <= DEADLINE_MS))
      lab.fail({
        mistake: 'slow',
        expected: { en: 'an end within 500 ms', ko: '500 ms 안에 종료' },
        found: { en: 'still waiting', ko: '계속 대기' },
        consequence: { en: 'a call was still waiting after 500 ms', ko: '500 ms가 지나도 호출이 끝나지 않았습니다.' },
        calls: [call],
      });
    const [row] = lab.sql('SELECT id, name, price FROM products WHERE id = ?', [Number(call.args[0])]);
    if (call.state === 'returned') lab.expect(call, row, { mistake: 'wrong-row', calls: [] });
  }
}

async function expectServed(lab: TrialLab, call: Call): Promise<Call> {
  await lab.sleep(DEADLINE_MS + 1);
  expectEnded(lab, [call]);
  if (call.state === 'returned') return call;
  return lab.fail({
    mistake: 'refused',
    expected: { en: 'the row', ko: '상품 행' },
    found: { en: 'an error', ko: '오류' },
    consequence: {
      en: 'a call failed although the database was free',
      ko: 'DB에 여유가 있는데도 호출이 실패했습니다.',
    },
    calls: [call],
  });
}

async function expectCaching(lab: TrialLab, id: number): Promise<void> {
  const first = await expectServed(lab, ask(lab, 'A', id));
  const known = lab.queries.length;
  const second = await expectServed(lab, ask(lab, 'B', id));
  if (lab.queries.length === known) return;
  lab.fail({
    mistake: 'not-cached',
    expected: { en: 'a cache hit', ko: '캐시 히트' },
    found: { en: 'a query', ko: 'DB 쿼리' },
    consequence: {
      en: 'Redis was up, and a product was queried twice',
      ko: 'Redis가 정상인데 같은 상품을 DB에서 두 번 읽었습니다.',
    },
    calls: [first, second],
  });
}

/** Ninety calls at once, for ninety products that are not cached. */
async function expectShedding(lab: TrialLab): Promise<void> {
  const known = lab.queries.length;
  const calls = Array.from({ length: 90 }, (_, index) => ask(lab, lab.instances[index % 3], index + 1));
  await lab.sleep(3000);
  const queries = lab.queries.length - known;
  if (queries > MAX_QUERIES)
    lab.fail({
      mistake: 'flooded',
      expected: { en: 'at most 30 queries', ko: '쿼리 30건 이하' },
      found: { en: `${queries} queries`, ko: `쿼리 ${queries}건` },
      consequence: {
        en: `90 calls at once sent the database ${queries} queries`,
        ko: `동시 호출 90건이 DB에 쿼리 ${queries}건을 보냈습니다.`,
      },
      calls: calls.slice(-2),
    });
  expectEnded(lab, calls);
  const served = calls.filter(({ state }) => state === 'returned').length;
  if (served < MIN_SERVED)
    lab.fail({
      mistake: 'refused',
      expected: { en: 'at least 3 rows', ko: '3건 이상 응답' },
      found: `${served}`,
      consequence: {
        en: `only ${served} of 90 calls got their row`,
        ko: `호출 90건 중 ${served}건만 행을 받았습니다.`,
      },
      calls: calls.slice(0, 2),
    });
  await expectServed(lab, ask(lab, 'A', 99));
}

export const spec: Spec = {
  exports: ['getProduct'],
  trials: [
    ...([':kill', ':freeze'] as const).map((fault) => ({
      check: 'serves',
      async run(lab: TrialLab) {
        await breakRedis(lab, fault);
        for (const id of [1, 2]) await expectServed(lab, ask(lab, 'A', id));
      },
    })),
    {
      check: 'serves',
      async run(lab) {
        const call = ask(lab, 'A', 1);
        await lab.sleep(20);
        await breakRedis(lab, ':freeze');
        await expectServed(lab, call);
      },
    },
    {
      check: 'sheds',
      async run(lab) {
        await breakRedis(lab, ':kill');
        await expectShedding(lab);
      },
    },
    {
      check: 'recovers',
      async run(lab) {
        await expectCaching(lab, 95);
        await breakRedis(lab, ':kill');
        for (const instance of lab.instances) await expectServed(lab, ask(lab, instance, 96));
        await lab.enter(':restart');
        lab.note({ en: 'Redis is back, and 10 s pass', ko: 'Redis가 돌아오고 10초가 지납니다' });
        await lab.sleep(10_100);
        await expectCaching(lab, 97);
      },
    },
    { check: 'sheds', run: expectShedding },
  ],
};
