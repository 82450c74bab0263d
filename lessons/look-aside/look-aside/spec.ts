import type { Call, Spec, Trial, TrialLab } from 'keydojo/spec';

const MIN_GAP_MS = 9000;
export const MAX_STALENESS_MS = 62_000;
/** For clocks that count whole milliseconds. */
const SLACK_MS = 10;

const AWKWARD_PRICES = [0, 19.99, 1_250_000, 0.5];

export const rowOf = (lab: TrialLab, id: number): unknown =>
  lab.sql('SELECT id, name, price FROM products WHERE id = ?', [id])[0] ?? null;

const sleepUntil = (lab: TrialLab, atMs: number): Promise<void> => lab.sleep(Math.max(atMs - lab.nowMs, 0));

function addProducts(lab: TrialLab, names: readonly string[]): number[] {
  return names.map((name, index) => {
    lab.sql('INSERT INTO products VALUES (?, ?, ?)', [7001 + index, name, AWKWARD_PRICES[index % 4]]);
    return 7001 + index;
  });
}

/** Reads the product on one instance after another, so that both a miss and a hit are seen. */
async function expectRow(lab: TrialLab, id: number): Promise<void> {
  const calls: Call[] = [];
  for (const instance of ['A', 'B', 'A']) {
    const call = await lab.call(instance, 'getProduct', id);
    lab.expect(call, rowOf(lab, id), { mistake: 'bad-row', calls });
    calls.push(call);
  }
}

/** The calls were all for one product, and did not overlap. */
function expectFewReads(lab: TrialLab, calls: readonly Call[], readsMs: readonly number[]): void {
  for (const [index, atMs] of readsMs.slice(1).entries()) {
    const gapMs = Math.round(atMs - readsMs[index]);
    if (gapMs >= MIN_GAP_MS - SLACK_MS) continue;
    const during = (timeMs: number): Call[] => calls.filter(({ startMs }) => startMs <= timeMs).slice(-1);
    lab.fail({
      mistake: gapMs < 1000 ? 'not-cached' : 'short-ttl',
      expected: { en: 'database reads at least 9 s apart', ko: 'DB 읽기 간격 9초 이상' },
      found: { en: `two reads ${gapMs} ms apart`, ko: `DB 읽기 간격 ${gapMs} ms` },
      consequence: {
        en: `the database was read again after only ${gapMs} ms`,
        ko: `${gapMs} ms 만에 DB를 다시 읽었습니다.`,
      },
      calls: [...during(readsMs[index]), ...during(atMs)],
    });
  }
}

export function expectFresh(lab: TrialLab, call: Call, row: unknown, calls: readonly Call[]): void {
  const consequence = {
    en: 'a call that started 62 s after the change did not see it',
    ko: '변경 후 62초가 지나 시작한 호출이 바뀐 값을 받지 못했습니다.',
  };
  lab.expect(call, row, { mistake: 'stale', calls, consequence });
}

export const someoneRuns = (sql: string) => ({ en: `Someone else runs ${sql}`, ko: `다른 곳에서 실행: ${sql}` });

/** The database changes just after it was read, which is the worst moment. */
const changeAfterRead =
  (id: number, change: string, everyMs: number) =>
  async (lab: TrialLab): Promise<void> => {
    await lab.sleep(1000);
    const known = lab.queries.length;
    lab.disturb();
    const first = lab.start('A', 'getProduct', [id]);
    await lab.until(() => lab.queries.length > known || first.state === 'returned', 5000);
    lab.sql(change);
    lab.note(someoneRuns(change));
    const dueMs = lab.nowMs + MAX_STALENESS_MS;
    await lab.finish([first]);
    lab.calm();
    const calls = [first];
    while (lab.nowMs + everyMs < dueMs - 500) {
      await lab.sleep(everyMs);
      calls.push(await lab.call(lab.instances[calls.length % 3], 'getProduct', id));
    }
    await sleepUntil(lab, dueMs);
    for (const instance of lab.instances)
      expectFresh(lab, await lab.call(instance, 'getProduct', id), rowOf(lab, id), [first, ...calls.slice(-1)]);
  };

export const NEW_PRICE = 'UPDATE products SET price = price + 500 WHERE id = 1';
const NEVER = Number.POSITIVE_INFINITY;

/** Calls that never overlap for one product. */
export const ONE_AT_A_TIME: Trial[] = [
  {
    check: 'row',
    async run(lab) {
      for (const id of [1, 2, 404]) await expectRow(lab, id);
    },
  },
  {
    check: 'cached',
    stallsMs: [850],
    async run(lab) {
      await lab.sleep(1000);
      const known = lab.queries.length;
      lab.disturb();
      const calls = [await lab.call('A', 'getProduct', 1)];
      lab.calm();
      for (const instance of ['B', 'C', 'A']) calls.push(await lab.call(instance, 'getProduct', 1));
      await sleepUntil(lab, (lab.queries[known]?.atMs ?? 0) + MIN_GAP_MS - 400);
      for (let count = 0; count < 8; count++) {
        calls.push(await lab.call(lab.instances[count % 3], 'getProduct', 1));
        await lab.sleep(40);
      }
      expectFewReads(
        lab,
        calls,
        lab.queries.slice(known).map(({ atMs }) => atMs),
      );
    },
  },
  { check: 'fresh', stallsMs: [850], run: changeAfterRead(1, NEW_PRICE, NEVER) },
  { check: 'fresh', run: changeAfterRead(1, "UPDATE products SET name = 'Renamed' WHERE id = 1", 900) },
  { check: 'fresh', run: changeAfterRead(1, 'DELETE FROM products WHERE id = 1', 4000) },
  { check: 'fresh', run: changeAfterRead(404, "INSERT INTO products VALUES (404, 'New', 900)", 4000) },
  {
    // Minutes of steady reading, with a change after every database read.
    check: 'fresh',
    async run(lab) {
      await lab.sleep(1000);
      const known = lab.queries.length;
      const calls: Call<{ price?: number } | null>[] = [];
      const changes: { dueMs: number; price: number }[] = [];
      for (let count = 0; count < 300; count++) {
        const call = await lab.call<{ price?: number } | null>(lab.instances[count % 3], 'getProduct', 1);
        const due = changes.findLast(({ dueMs }) => dueMs <= call.startMs);
        if (due !== undefined && !(Number(call.value?.price) >= due.price)) expectFresh(lab, call, rowOf(lab, 1), []);
        calls.push(call);
        if (changes.length < lab.queries.length - known) {
          const [{ price }] = lab.sql(`${NEW_PRICE} RETURNING price`);
          changes.push({ dueMs: lab.nowMs + MAX_STALENESS_MS, price: Number(price) });
        }
        await lab.sleep(700);
      }
      expectFewReads(
        lab,
        calls,
        lab.queries.slice(known).map(({ atMs }) => atMs),
      );
    },
  },
  {
    // Many products, for lifetimes that are drawn at random. Each is read again at another age, for caches of caches.
    check: 'fresh',
    async run(lab) {
      const ids = addProducts(lab, Array(60).fill('Mug'));
      const rounds: { id: number; calls: Call[]; last: Call }[] = [];
      for (const [index, id] of ids.entries()) {
        const first = await lab.call('A', 'getProduct', id);
        lab.sql('UPDATE products SET price = price + 500 WHERE id = ?', [id]);
        const again = lab.start('B', 'getProduct', [id], { afterMs: 1500 + index * 1000 });
        rounds.push({
          id,
          calls: [first, again],
          last: lab.start('B', 'getProduct', [id], { afterMs: MAX_STALENESS_MS }),
        });
        await lab.sleep(1100);
      }
      await lab.finish(rounds.map(({ last }) => last));
      for (const { id, calls, last } of rounds) expectFresh(lab, last, rowOf(lab, id), calls);
    },
  },
  {
    // Loaded all through a minute, for entries that expire together.
    check: 'cached',
    async run(lab) {
      const rounds: { id: number; calls: Call[] }[] = [];
      for (const id of addProducts(lab, Array(60).fill('Mug'))) {
        const first = await lab.call('A', 'getProduct', id);
        const afterMs = first.startMs + MIN_GAP_MS - 100 - lab.nowMs;
        rounds.push({ id, calls: [first, lab.start('B', 'getProduct', [id], { afterMs })] });
        await lab.sleep(1100);
      }
      await lab.finish(rounds.flatMap(({ calls }) => calls));
      for (const { id, calls } of rounds) {
        const reads = lab.queries.filter(({ sql, params }) => [sql, ...params].join().includes(String(id)));
        expectFewReads(
          lab,
          calls,
          reads.map(({ atMs }) => atMs),
        );
      }
    },
  },
  {
    check: 'row',
    async run(lab) {
      // SQLite ends a text at its first NUL, and drops a BOM.
      const names = lab.awkwardStrings.filter((name) => !/[\0\uFEFF]/.test(name));
      lab.sql("INSERT INTO products VALUES (0, 'Gift', 0), (4294967297, 'Sofa', 990000)");
      for (const id of [1, 0, 4294967297, -1, ...addProducts(lab, names)]) await expectRow(lab, id);
    },
  },
];

/** Different products at once, one of them missing, on one instance too. */
export const severalAtOnce = ({ mistake }: { mistake: string }): Trial => ({
  check: 'row',
  async run(lab) {
    const calls = ['A', 'A', 'B'].flatMap((instance) => [1, 2].map((id) => lab.start(instance, 'getProduct', [id])));
    calls.push(...['A', 'C'].map((instance) => lab.start(instance, 'getProduct', [404])));
    await lab.finish(calls);
    for (const call of calls) lab.expect(call, rowOf(lab, Number(call.args[0])), { mistake, calls });
  },
});

export const spec: Spec = {
  exports: ['getProduct'],
  trials: [...ONE_AT_A_TIME, severalAtOnce({ mistake: 'bad-row' })],
};
