import type { Call, Spec, TrialLab } from 'keydojo/spec';

const USERS = 40;

const show = (value: unknown): string => JSON.stringify(value).slice(0, 120);
const statementOf = (history: number[]) => ({ balance: history.reduce((sum, amount) => sum + amount, 0), history });

/** Fails unless the statement is that of one of these histories. */
function expectOneOf(lab: TrialLab, read: Call, histories: number[][], calls: Call[]): void {
  const { balance, history } = (read.value ?? {}) as { balance?: unknown; history?: unknown };
  const allowed = histories.map((each) => show(statementOf(each)));
  if (allowed.includes(show({ balance, history }))) return;
  lab.fail({
    mistake: 'torn',
    expected: { en: allowed.join(' or '), ko: allowed.join(' 또는 ') },
    found: show(read.value),
    consequence: {
      en: `the statement has a balance of ${show(balance)} and a history of ${show(history)}`,
      ko: `잔액은 ${show(balance)}, 내역은 ${show(history)}입니다.`,
    },
    calls,
  });
}

export const spec: Spec = {
  exports: ['earn', 'statement'],
  trials: [
    {
      check: 'earns',
      async run(lab) {
        const amounts = [100, lab.random.between(1, 99), 100];
        for (const amount of amounts) await lab.call('A', 'earn', '42', amount);
        lab.expect(await lab.call('B', 'statement', '42'), statementOf(amounts), { mistake: 'wrong-statement' });
        lab.expect(await lab.call('B', 'statement', '4'), statementOf([]), { mistake: 'wrong-statement' });
      },
    },
    {
      check: 'whole',
      kills: true,
      async run(lab) {
        await lab.call('A', 'earn', '42', 100);
        lab.disturb();
        const first = lab.start('A', 'earn', ['42', 30]);
        await lab.finish([first]);
        lab.calm();
        const read = await lab.call('B', 'statement', '42');
        expectOneOf(lab, read, first.state === 'lost' ? [[100], [100, 30]] : [[100, 30]], [first, read]);
      },
    },
    {
      check: 'whole',
      async run(lab) {
        const calls = [lab.start('A', 'earn', ['42', 30]), lab.start('B', 'earn', ['42', 30])];
        await lab.finish(calls);
        const read = await lab.call('A', 'statement', '42');
        expectOneOf(lab, read, [[30, 30]], [...calls, read]);
      },
    },
    {
      check: 'whole',
      stallsMs: [500],
      async run(lab) {
        await lab.call('A', 'earn', '42', 100);
        lab.disturb();
        const read = lab.start('A', 'statement', ['42']);
        await lab.untilInterrupted(read);
        lab.calm();
        const write = await lab.call('B', 'earn', '42', 30);
        await lab.finish([read]);
        expectOneOf(lab, read, [[100], [100, 30]], [read, write]);
      },
    },
    {
      check: 'spread',
      async run(lab) {
        const calls: Call[] = [];
        for (let user = 1001; user <= 1000 + USERS; user++) calls.push(await lab.call('A', 'earn', String(user), user));
        for (const user of [1001, 1000 + USERS]) {
          const read = await lab.call('A', 'statement', String(user));
          lab.expect(read, statementOf([user]), { mistake: 'wrong-statement', calls: [read] });
        }
        const counts: number[] = [];
        for (const port of [7001, 7002, 7003]) counts.push(Number(await lab.redisAt(port, 'DBSIZE')));
        const total = counts.reduce((sum, count) => sum + count, 0);
        if (total > 0 && Math.min(...counts) >= total / 10) return;
        lab.fail({
          mistake: 'one-node',
          expected: { en: 'a tenth of the keys on each master', ko: '마스터마다 키의 10분의 1 이상' },
          found: counts.join(', '),
          consequence: {
            en: `the three masters hold ${counts.join(', ')} keys`,
            ko: `세 마스터의 키가 각각 ${counts.join(', ')}개입니다.`,
          },
          calls: calls.slice(0, 2),
        });
      },
    },
  ],
};
