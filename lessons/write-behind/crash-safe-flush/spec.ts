import type { Call, Spec, TrialLab } from 'keydojo/spec';

const totalsOf = (lab: TrialLab): number[] =>
  lab.sql('SELECT views FROM pages ORDER BY id').map(({ views }) => Number(views));

/** Records a view of each page, and adds it to what the database should end up with. */
async function view(lab: TrialLab, due: number[], pageIds: readonly number[]): Promise<void> {
  for (const pageId of pageIds) {
    await lab.call('B', 'recordView', pageId);
    due[pageId - 1]++;
  }
}

function expectTotals(lab: TrialLab, due: readonly number[], calls: readonly Call[], mistake?: string): void {
  const totals = totalsOf(lab);
  const index = totals.findIndex((total, at) => total !== due[at]);
  if (index < 0) return;
  lab.fail({
    mistake: mistake ?? (totals[index] < due[index] ? 'lost' : 'doubled'),
    expected: due.join(', '),
    found: totals.join(', '),
    consequence: {
      en: `page ${index + 1} ended with ${totals[index]} views instead of ${due[index]}`,
      ko: `${index + 1}번 페이지의 조회수가 ${due[index]}회여야 하는데 ${totals[index]}회입니다.`,
    },
    calls,
  });
}

/** A may die in its flush, and more views may come before C takes over. */
const crash =
  (laterViews: readonly number[]) =>
  async (lab: TrialLab): Promise<void> => {
    const due = totalsOf(lab);
    await view(lab, due, [1, 1, 2]);
    lab.disturb();
    const calls = [await lab.call('A', 'flush')];
    lab.calm();
    await view(lab, due, laterViews);
    for (let count = 0; count < 2; count++) {
      await lab.skip(600_000);
      calls.push(await lab.call('C', 'flush'));
    }
    expectTotals(lab, due, calls);
  };

export const spec: Spec = {
  exports: ['recordView', 'flush'],
  trials: [
    {
      check: 'saved',
      async run(lab) {
        const due = totalsOf(lab);
        const calls: Call[] = [];
        for (const pageIds of [[], [1, 2, 1], [1, 2, 1], [], [3]]) {
          const known = lab.queries.length;
          await view(lab, due, pageIds);
          if (lab.queries.length > known)
            lab.fail({
              mistake: 'touches-database',
              expected: { en: 'no query in recordView', ko: 'recordView에서 쿼리 없음' },
              found: lab.queries[known].sql,
            });
          calls.push(await lab.call(calls.length % 2 ? 'A' : 'C', 'flush'));
          expectTotals(lab, due, calls.slice(-2), 'not-saved');
        }
      },
    },
    { check: 'crash', kills: true, run: crash([]) },
    { check: 'crash', kills: true, run: crash([1, 3]) },
    {
      check: 'meanwhile',
      stallsMs: [100],
      async run(lab) {
        const due = totalsOf(lab);
        await view(lab, due, [1, 2]);
        lab.disturb();
        const first = lab.start('A', 'flush', []);
        await lab.untilInterrupted(first);
        lab.calm();
        await lab.sleep(20);
        await view(lab, due, [1, 3]);
        await lab.finish([first]);
        expectTotals(lab, due, [first, await lab.call('C', 'flush'), await lab.call('C', 'flush')], 'missed-view');
      },
    },
  ],
};
