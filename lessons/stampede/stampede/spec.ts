import type { Call, Spec, TrialLab } from 'keydojo/spec';
import {
  expectFresh,
  MAX_STALENESS_MS,
  NEW_PRICE,
  ONE_AT_A_TIME,
  rowOf,
  severalAtOnce,
  someoneRuns,
} from '../../look-aside/look-aside/spec.ts';

const MAX_READS = 2;
const CROWD_MS = 2000;
const RECOVERY_MS = 10_000;

const NO_ROW = { en: 'a caller did not get the product', ko: '상품을 받지 못한 호출이 있습니다.' };

const isOver = ({ state }: Call): boolean => state === 'returned' || state === 'lost';

/** Calls at once for a product that is not cached. `prepare` may say who stalls; with `slowLoaders`, each reader does. */
const crowd =
  (size: number, prepare: (lab: TrialLab) => unknown = () => {}, slowLoaders = false) =>
  async (lab: TrialLab): Promise<void> => {
    await lab.sleep(1000);
    await prepare(lab);
    const known = lab.queries.length;
    lab.disturb();
    const calls = Array.from({ length: size }, (_, index) => lab.start(lab.instances[index % 3], 'getProduct', [1]));
    // Time that the grader takes from the calls is not held against them.
    const dueMs = (): number =>
      lab.interruptions.reduce((sum, { stallMs = 0 }) => sum + stallMs, calls[0].startMs + CROWD_MS);
    const slowed = new Set<string | undefined>();
    while (!calls.every(isOver) && lab.nowMs < dueMs()) {
      const seen = lab.queries.length;
      await lab.until(() => calls.every(isOver) || lab.queries.length > seen, dueMs() + 1 - lab.nowMs);
      const loader = lab.queries[seen]?.instance;
      if (slowLoaders && loader !== undefined && !slowed.has(loader)) lab.stallAfter(loader, 0, 950);
      slowed.add(loader);
    }
    const late = calls.find((call) => !isOver(call) || call.endMs > dueMs());
    if (late !== undefined) {
      const consequence = {
        en: `${late.instance} had no answer after 2 s`,
        ko: `${late.instance}는 2초가 지나도록 답을 받지 못했습니다.`,
      };
      const expected = { en: 'the row within 2 s', ko: '2초 안에 응답' };
      lab.fail({ mistake: 'slow', expected, found: { en: 'still waiting', ko: '계속 대기' }, consequence });
    }
    for (const call of calls) lab.expect(call, rowOf(lab, 1), { mistake: 'no-row', consequence: NO_ROW });
    await lab.sleep(1000);
    const reads = lab.queries.length - known;
    if (reads <= MAX_READS) return;
    lab.fail({
      mistake: lab.interruptions.length === 0 ? 'stampede' : 'late-readers',
      expected: { en: 'at most 2 database reads', ko: 'DB 읽기 최대 2번' },
      found: { en: `${reads} reads`, ko: `${reads}번` },
      consequence: {
        en: `${size} calls for one product cost ${reads} database reads`,
        ko: `상품 하나를 찾는 호출 ${size}개가 DB를 ${reads}번 읽었습니다.`,
      },
    });
  };

/** Two instances fall behind by different times, each after this many steps. */
const stragglers =
  (steps: number) =>
  (lab: TrialLab): void => {
    lab.stallAfter('B', steps, 450);
    lab.stallAfter('C', steps, 900);
  };

async function expire(lab: TrialLab): Promise<void> {
  await lab.call('A', 'getProduct', 1);
  await lab.sleep(MAX_STALENESS_MS + 5000);
}

/** A is first, so it is the one that loads the product, unless it dies. */
const survivors =
  (startsMs: readonly number[], prepare: (lab: TrialLab) => unknown = () => {}) =>
  async (lab: TrialLab): Promise<void> => {
    await prepare(lab);
    lab.disturb();
    const calls = startsMs.map((afterMs, index) => lab.start(lab.instances[index], 'getProduct', [1], { afterMs }));
    const sinceMs = (): number => lab.interruptions[0]?.atMs ?? calls[0].startMs;
    await lab.until(() => calls.every(isOver) || lab.interruptions.length > 0, RECOVERY_MS);
    const recovered = await lab.until(() => calls.every(isOver), Math.max(sinceMs() + RECOVERY_MS - lab.nowMs, 0));
    if (!recovered) {
      const consequence = {
        en: 'the other calls were still waiting 10 s later',
        ko: '다른 호출은 10초가 지나도록 계속 기다렸습니다.',
      };
      const expected = { en: 'the row within 10 s', ko: '10초 안에 응답' };
      lab.fail({ mistake: 'stuck', expected, found: { en: 'still waiting', ko: '계속 대기' }, consequence, calls });
    }
    for (const call of calls)
      if (call.state === 'returned') lab.expect(call, rowOf(lab, 1), { mistake: 'no-row', consequence: NO_ROW, calls });
  };

/** Whatever a dying instance left in the cache must still run out. */
async function freshAfterDeath(lab: TrialLab): Promise<void> {
  lab.disturb();
  const first = await lab.call('A', 'getProduct', 1);
  lab.calm();
  await lab.sleep(1000);
  lab.sql(NEW_PRICE);
  lab.note(someoneRuns(NEW_PRICE));
  await lab.sleep(MAX_STALENESS_MS);
  const call = await lab.call('B', 'getProduct', 1);
  if (lab.isAlive('A')) expectFresh(lab, call, rowOf(lab, 1), [first]);
  const consequence = {
    en: 'the old price was still served 62 s after the change',
    ko: '변경 후 62초가 지나도 이전 가격을 반환했습니다.',
  };
  lab.expect(call, rowOf(lab, 1), { mistake: 'no-ttl', consequence, calls: [first] });
}

export const spec: Spec = {
  exports: ['getProduct'],
  trials: [
    ...ONE_AT_A_TIME.slice(0, 3),
    { check: 'crowd', run: crowd(3) },
    { check: 'crowd', run: crowd(50) },
    { check: 'crowd', run: crowd(6, expire) },
    { check: 'death', kills: true, run: survivors([0, 20, 60]) },
    ...[1, 2].map((steps) => ({ check: 'crowd', run: crowd(3, stragglers(steps)) })),
    { check: 'crowd', run: crowd(3, undefined, true) },
    { check: 'crowd', stallsMs: [990], pausesMs: 990, run: crowd(3) },
    { check: 'crowd', run: crowd(9, (lab) => lab.stallAfter('A', 4, 990)) },
    { check: 'death', kills: true, run: survivors([0, 20], expire) },
    { check: 'fresh', kills: true, run: freshAfterDeath },
    ...ONE_AT_A_TIME.slice(3),
    severalAtOnce({ mistake: 'no-row' }),
  ],
};
