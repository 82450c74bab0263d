import type { Spec, TrialLab } from 'keydojo/spec';

const IDLE_MS = 10_000;
const IDLE_COMMANDS = 5;
const QUIET_SPELL_MS = 120_000;
const WAKE_MS = 100;

const sent = (lab: TrialLab): unknown[] => lab.sql('SELECT job FROM sent').map(({ job }) => job);

function expectSent(lab: TrialLab, jobs: readonly string[], mistake: string): void {
  const [expected, found] = [jobs, sent(lab).sort()].map((each) => `sent = ${JSON.stringify(each)}`);
  if (expected === found) return;
  const consequence = { en: 'the jobs were not sent once each', ko: '작업이 한 번씩 발송되지 않았습니다.' };
  lab.fail({ mistake, expected, found, consequence });
}

/** Calls the worker until it has nothing more to do, or the job has gone out. */
async function drain(lab: TrialLab, job: string): Promise<void> {
  for (let turn = 0; turn < 4 && !sent(lab).includes(job); turn++) {
    const call = lab.start('A', 'workOnce', ['w1']);
    if (!(await lab.until(() => call.state === 'returned', 2000))) return;
  }
}

/** With `firstCrashStep`, the worker has already died once there, and dies again while it recovers. */
const crash =
  (jobs: readonly string[], firstCrashStep?: number) =>
  async (lab: TrialLab): Promise<void> => {
    await lab.redis('RPUSH', 'jobs', ...jobs);
    if (firstCrashStep !== undefined) {
      lab.stallAfter('A', firstCrashStep, 50);
      lab.start('A', 'workOnce', ['w1']);
      await lab.sleep(20);
      lab.note({ en: 'A is killed and restarted', ko: 'A가 종료되었다가 재시작됩니다' });
      await lab.restart('A');
      await lab.sleep(50);
    }
    lab.disturb();
    await lab.call('A', 'workOnce', 'w1');
    lab.calm();
    await lab.sleep(20);
    if (!lab.isAlive('A')) await lab.restart('A');
    for (const job of jobs) {
      await drain(lab, job);
      if (sent(lab).includes(job)) continue;
      const isStored = JSON.stringify(await lab.contents()).includes(job);
      lab.fail({
        mistake: isStored ? 'stranded' : 'lost',
        expected: { en: `${job} is sent`, ko: `${job} 발송` },
        found: `sent = ${JSON.stringify(sent(lab))}`,
        consequence: { en: `${job} was never sent`, ko: `${job} 작업이 끝내 발송되지 않았습니다.` },
      });
    }
  };

export const spec: Spec = {
  exports: ['workOnce'],
  trials: [
    {
      check: 'in-order',
      async run(lab) {
        const jobs = ['order:1', 'order:2', 'order:3'];
        await lab.redis('RPUSH', 'jobs', ...jobs);
        for (const job of jobs) lab.expect(await lab.call('A', 'workOnce', 'w1'), job, { mistake: 'wrong-job' });
        expectSent(lab, jobs, 'wrong-job');
      },
    },
    {
      check: 'in-order',
      async run(lab) {
        await lab.redis('RPUSH', 'jobs', 'order:1', 'order:2');
        await lab.finish([lab.start('A', 'workOnce', ['w1']), lab.start('B', 'workOnce', ['w2'], { afterMs: 5 })]);
        expectSent(lab, ['order:1', 'order:2'], 'stolen');
      },
    },
    { check: 'survives', kills: true, run: crash(['order:1']) },
    { check: 'survives', kills: true, run: crash(['order:1', 'order:2']) },
    ...[1, 2].map((step) => ({ check: 'survives', kills: true, run: crash(['order:1', 'order:2'], step) })),
    {
      check: 'waits',
      async run(lab) {
        const commandsBefore = lab.commands.length;
        const call = lab.start('A', 'workOnce', ['w1']);
        const isNoisy = (): boolean => lab.commands.length - commandsBefore > IDLE_COMMANDS;
        if (await lab.until(isNoisy, IDLE_MS))
          lab.fail({
            mistake: 'polls',
            expected: { en: `at most ${IDLE_COMMANDS} commands`, ko: `명령 ${IDLE_COMMANDS}개 이하` },
            found: { en: 'more', ko: '그보다 많음' },
            consequence: { en: 'the idle worker kept asking', ko: '일이 없는 워커가 계속 명령을 보냈습니다.' },
          });
        if (await lab.until(() => call.state === 'returned', QUIET_SPELL_MS))
          lab.fail({
            mistake: 'gave-up',
            expected: { en: 'still waiting', ko: '계속 대기' },
            found: { en: 'the call ended without a job', ko: '작업 없이 호출이 끝남' },
            consequence: { en: 'the worker stopped waiting', ko: '워커가 대기를 그만두었습니다.' },
          });
        // Off any round interval, so that a slow poll cannot be lucky.
        await lab.sleep(370);
        await lab.redis('RPUSH', 'jobs', 'order:1');
        if (!(await lab.until(() => sent(lab).length > 0, WAKE_MS)))
          lab.fail({
            mistake: 'polls',
            expected: { en: `sent within ${WAKE_MS} ms`, ko: `${WAKE_MS} ms 안에 발송` },
            found: { en: 'not sent yet', ko: '아직 발송되지 않음' },
          });
        await lab.finish([call]);
        lab.expect(call, 'order:1', { mistake: 'wrong-job' });
      },
    },
  ],
};
