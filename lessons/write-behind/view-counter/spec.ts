import type { Call, Spec, TrialLab } from 'keydojo/spec';

const FLUSH_PATIENCE_MS = 600_000;
const YEAR_MS = 365 * 86_400_000;

/** The mistakes to name for a count that is too low, and too high. */
interface Blame {
  readonly lost: string;
  readonly doubled: string;
}

/** The views made so far, beside what the database says. */
class Site {
  readonly calls: Call[] = [];
  private readonly lab: TrialLab;
  private readonly totals: Map<number, number>;
  private readonly viewed = new Map<number, number>();

  constructor(lab: TrialLab) {
    this.lab = lab;
    this.totals = this.saved();
    // Triggers count the writes to each page, however the SQL is written.
    lab.sql('CREATE TEMP TABLE page_writes (id)');
    for (const event of ['UPDATE', 'INSERT'])
      lab.sql(
        `CREATE TEMP TRIGGER on_${event} AFTER ${event} ON pages BEGIN INSERT INTO page_writes VALUES (new.id); END`,
      );
  }

  startView(instance: string, pageId: number, afterMs = 0): Call {
    this.totals.set(pageId, this.totals.get(pageId)! + 1);
    this.viewed.set(pageId, (this.viewed.get(pageId) ?? 0) + 1);
    return this.keep(this.lab.start(instance, 'recordView', [pageId], { afterMs }));
  }

  startFlush(instance: string, afterMs = 0): Call {
    return this.keep(this.lab.start(instance, 'flush', [], { afterMs }));
  }

  async view(instance: string, ...pageIds: number[]): Promise<void> {
    for (const pageId of pageIds) await this.lab.finish([this.startView(instance, pageId)]);
  }

  /** Once all calls have returned, one more flush must make every count right. */
  async settle(instance: string, blame: Blame): Promise<void> {
    const { lab } = this;
    await lab.finish(this.calls, FLUSH_PATIENCE_MS);
    lab.calm();
    // A count that is too high could be mended only by writing to a page with no unsaved views.
    this.judgeCounts((views, total) => !(views > total), blame);
    await lab.finish([this.startFlush(instance)], FLUSH_PATIENCE_MS);
    this.judgeCounts((views, total) => views === total, blame);
    this.judgeWrites();
  }

  private judgeCounts(isRight: (views: number, total: number) => boolean, { lost, doubled }: Blame): void {
    const saved = this.saved();
    for (const [id, total] of this.totals) {
      const views = saved.get(id)!;
      if (isRight(views, total)) continue;
      this.lab.fail({
        mistake: views > total ? doubled : lost,
        expected: { en: `${total} views of page ${id}`, ko: `페이지 ${id}의 조회수 ${total}` },
        found: String(views),
        consequence: {
          en: `the count of page ${id} came to ${views} instead of ${total}`,
          ko: `페이지 ${id}의 조회수가 ${total}이어야 하는데 ${views}입니다.`,
        },
        race: true,
        calls: this.callsAbout(id),
      });
    }
  }

  /** Each write needs a flush of its own, and a page that has been viewed since the counts were last right. */
  private judgeWrites(): void {
    const { lab } = this;
    const flushes = this.calls.filter(({ name }) => name === 'flush').length;
    for (const { id, writes } of lab.sql('SELECT id, count(*) AS writes FROM page_writes GROUP BY id')) {
      const allowed = this.viewed.has(Number(id)) ? flushes : 0;
      if (Number(writes) > allowed) this.failWrites(Number(id), Number(writes), allowed);
    }
    lab.sql('DELETE FROM page_writes');
    this.viewed.clear();
    this.calls.length = 0;
  }

  failWrites(id: number, writes: number, allowed: number): never {
    return this.lab.fail({
      mistake: 'too-many-writes',
      expected: { en: `at most ${allowed} for page ${id}`, ko: `페이지 ${id}에 쓰기 최대 ${allowed}번` },
      found: { en: `${writes} written`, ko: `쓰기 ${writes}번` },
      consequence:
        allowed === 0
          ? { en: `page ${id} was written with no views to save`, ko: `저장할 조회가 없는 페이지 ${id}에 썼습니다.` }
          : { en: `a flush wrote page ${id} more than once`, ko: `flush 한 번이 페이지 ${id}에 여러 번 썼습니다.` },
      calls: this.callsAbout(id),
    });
  }

  private callsAbout(id: number): Call[] {
    return this.calls.filter(({ name, args }) => name === 'flush' || args[0] === id);
  }

  private keep(call: Call): Call {
    this.calls.push(call);
    return call;
  }

  private saved(): Map<number, number> {
    return new Map(this.lab.sql('SELECT id, views FROM pages').map(({ id, views }) => [Number(id), views as number]));
  }
}

const COUNTING = { lost: 'not-saved', doubled: 'not-cleared' };
const RACING = { lost: 'lost-view', doubled: 'double-count' };
const TWO_FLUSHES = { lost: 'flushes-collide', doubled: 'double-count' };

const twoFlushes =
  (rival: string, gapMs: number, withView: boolean) =>
  async (lab: TrialLab): Promise<void> => {
    const site = new Site(lab);
    await site.view('C', 1);
    site.startFlush('A');
    if (withView) site.startView('C', 1, gapMs / 2);
    site.startFlush(rival, gapMs);
    await site.settle('C', TWO_FLUSHES);
  };

export const spec: Spec = {
  exports: ['recordView', 'flush'],
  trials: [
    {
      check: 'no-database',
      async run(lab) {
        const site = new Site(lab);
        await lab.sleep(100);
        const known = lab.queries.length;
        for (let count = 0; count < 120; count++) {
          await site.view('A', 1);
          if (count % 40 === 0) await lab.sleep(20);
          const query = lab.queries[known];
          if (query === undefined) continue;
          lab.fail({
            mistake: 'touches-database',
            expected: { en: 'no query', ko: '쿼리 없음' },
            found: query.sql,
            consequence: { en: 'recording a view reached the database', ko: '조회를 기록하면서 DB에 접근했습니다.' },
            calls: site.calls.slice(-1),
          });
        }
      },
    },
    {
      check: 'saved',
      async run(lab) {
        const site = new Site(lab);
        await site.view('A', 1);
        await site.settle('B', COUNTING);
        await site.view('B', 1, 2);
        await site.view('C', 2);
        await site.settle('A', COUNTING);
      },
    },
    {
      check: 'few-writes',
      async run(lab) {
        const site = new Site(lab);
        await site.settle('A', COUNTING);
        for (const instance of lab.instances) await site.view(instance, 1, 2, 1);
        await site.settle('A', COUNTING);
        await site.view('B', 2);
        await site.settle('B', COUNTING);
        await site.settle('C', COUNTING);
      },
    },
    {
      // A view arrives at each point of a flush.
      check: 'views-overlap',
      stallsMs: [100],
      async run(lab) {
        const site = new Site(lab);
        await site.view('B', 1);
        lab.disturb();
        await lab.untilInterrupted(site.startFlush('A'));
        lab.calm();
        site.startView('B', 1);
        await site.settle('C', RACING);
      },
    },
    // And a flush at each point of a view, of a page with unsaved views or without.
    ...[[], [1]].map((earlier) => ({
      check: 'views-overlap',
      stallsMs: [500],
      async run(lab: TrialLab) {
        const site = new Site(lab);
        await site.view('C', ...earlier);
        lab.disturb();
        const view = site.startView('A', 1);
        await lab.untilInterrupted(view);
        lab.calm();
        if (view.state !== 'returned') site.startFlush('B', 1);
        await site.settle('C', RACING);
      },
    })),
    {
      check: 'views-overlap',
      async run(lab) {
        const site = new Site(lab);
        for (let count = 0; count < 12; count++) site.startView(lab.instances[count % 3], 1);
        await site.settle('C', RACING);
      },
    },
    {
      // Views keep coming during one flush, on its own instance too.
      check: 'few-writes',
      async run(lab) {
        const site = new Site(lab);
        await site.view('B', 1, 2);
        const flush = site.startFlush('A');
        for (let count = 0; count < 40; count++) site.startView(lab.instances[count % 3], 1 + (count % 2), count * 1.3);
        await lab.finish([flush]);
        const [most] = lab.sql('SELECT id, count(*) AS writes FROM page_writes GROUP BY id ORDER BY 2 DESC');
        if (Number(most?.writes) > 1) site.failWrites(Number(most.id), Number(most.writes), 1);
        await site.settle('C', RACING);
      },
    },
    { check: 'flushes-overlap', run: twoFlushes('B', 0, false) },
    ...['B', 'A'].flatMap((rival) =>
      [0, 2, 6].map((gapMs) => ({ check: 'flushes-overlap', run: twoFlushes(rival, gapMs, true) })),
    ),
    // Another view and flush arrive at each point of a flush: as it stalls, or as its stall ends.
    ...[1, 960].map((afterMs) => ({
      check: 'flushes-overlap',
      stallsMs: [990],
      async run(lab: TrialLab) {
        const site = new Site(lab);
        await site.view('B', 1);
        lab.disturb();
        await lab.untilInterrupted(site.startFlush('A'));
        lab.calm();
        await lab.finish([site.startView('B', 1, afterMs)]);
        site.startFlush('B');
        await site.settle('C', TWO_FLUSHES);
      },
    })),
    {
      // Two flushes start in one millisecond, and the second is held back until there is a new view.
      check: 'flushes-overlap',
      stallsMs: [50],
      async run(lab) {
        const site = new Site(lab);
        await site.view('C', 1);
        lab.stallAfter('B', 0, 20);
        lab.disturb();
        site.startFlush('A');
        site.startFlush('B');
        site.startView('C', 1, 10);
        await site.settle('C', TWO_FLUSHES);
      },
    },
    {
      check: 'flushes-overlap',
      seeds: 3,
      pausesMs: 990,
      async run(lab) {
        const { random, instances } = lab;
        const site = new Site(lab);
        lab.disturb();
        for (let count = 0; count < 20; count++)
          site.startView(random.pick(instances), random.between(1, 3), random.below(60));
        for (let count = 0; count < 5; count++) site.startFlush(random.pick(instances), random.below(60));
        await site.settle(random.pick(instances), TWO_FLUSHES);
      },
    },
    {
      check: 'saved',
      async run(lab) {
        const site = new Site(lab);
        await site.view('A', 1);
        lab.note({ en: 'A year passes', ko: '1년이 지납니다' });
        await lab.skip(YEAR_MS);
        await site.settle('B', COUNTING);
      },
    },
    {
      // More pages than a batch or a page of SCAN usually holds, and ids of all sizes.
      check: 'saved',
      async run(lab) {
        const ids = [0, 2 ** 32 + 5, 2 ** 53 - 1, ...Array.from({ length: 1010 }, (_, index) => 10_000 + index)];
        lab.sql('INSERT INTO pages SELECT value, 7 FROM json_each(?)', [JSON.stringify(ids)]);
        const site = new Site(lab);
        await site.view('A', ...ids);
        await site.settle('B', COUNTING);
      },
    },
  ],
};
