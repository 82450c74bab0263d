import type { Call, Failure, Spec, TrialLab } from 'keydojo/spec';

const DAY_MS = 86_400_000;
const FIRST_DAY = '2030-01-07';
const SECOND_DAY = '2030-01-08';
const LAST_ID = 9_999_999;
const DAY_LIMIT_BYTES = 3_000_000;
const CROWD = 120;

async function goTo(lab: TrialLab, date: string, time: string): Promise<void> {
  await lab.skip(Date.parse(`${date}T${time}+09:00`) - lab.nowMs);
  lab.note({ en: `It is ${date} ${time} in Seoul`, ko: `서울 시각 ${date} ${time}` });
}

async function visitAll(lab: TrialLab, ids: readonly number[]): Promise<Call[]> {
  const calls = ids.map((id, index) => lab.start(lab.instances[index % 3], 'visit', [id]));
  await lab.finish(calls);
  return calls;
}

async function expectCount(
  lab: TrialLab,
  date: string,
  count: number,
  failure: Pick<Failure, 'mistake' | 'calls'>,
): Promise<void> {
  const read = await lab.call('C', 'countVisitors', date);
  const found = JSON.stringify(read.value);
  const consequence = {
    en: `the count for ${date} is ${found}, and it should be ${count}`,
    ko: `${date}의 방문자는 ${count}명인데 결과는 ${found}입니다.`,
  };
  lab.expect(read, count, { ...failure, consequence });
}

const storedBytes = async (lab: TrialLab): Promise<number> =>
  (await lab.contents()).reduce((sum, { memoryBytes }) => sum + memoryBytes, 0);

function failAsTooLarge(lab: TrialLab, bytes: number, calls: readonly Call[]): never {
  const size = `${(bytes / 1_000_000).toFixed(1)} MB`;
  lab.fail({
    mistake: 'too-large',
    expected: { en: 'at most 3 MB for a day', ko: '하루에 3 MB 이하' },
    found: size,
    consequence: {
      en: `a day with ten million visitors would take about ${size}`,
      ko: `천만 명이 방문하면 하루에 약 ${size}가 듭니다.`,
    },
    calls,
  });
}

export const spec: Spec = {
  exports: ['visit', 'countVisitors'],
  trials: [
    {
      check: 'exact',
      async run(lab) {
        await expectCount(lab, FIRST_DAY, 0, { mistake: 'miscounted' });
        await goTo(lab, FIRST_DAY, '20:00:00');
        const calls = [...(await visitAll(lab, [7, 7, 0])), ...(await visitAll(lab, [0]))];
        await expectCount(lab, FIRST_DAY, 2, { mistake: 'miscounted', calls });
      },
    },
    {
      check: 'midnight',
      async run(lab) {
        await goTo(lab, FIRST_DAY, '23:59:58');
        const calls = await visitAll(lab, [7]);
        await goTo(lab, SECOND_DAY, '00:00:01');
        calls.push(...(await visitAll(lab, [7, 11])));
        await expectCount(lab, SECOND_DAY, 2, { mistake: 'wrong-day', calls });
        await expectCount(lab, FIRST_DAY, 1, { mistake: 'wrong-day', calls });
      },
    },
    {
      check: 'exact',
      async run(lab) {
        const seen = new Set<number>();
        // An estimate may hit one count by luck, but not each of these.
        for (let round = 0; round < 4; round++) {
          const ids = [LAST_ID, ...Array.from({ length: CROWD }, () => lab.random.below(LAST_ID))];
          const calls = (await visitAll(lab, ids)).slice(-1);
          for (const id of ids) seen.add(id);
          await expectCount(lab, FIRST_DAY, seen.size, { mistake: 'inexact', calls });
        }
      },
    },
    {
      // Ten million calls are too many to make, so the size is scaled up from what a crowd adds between two known ids.
      check: 'small',
      async run(lab) {
        await visitAll(lab, [0, CROWD + 1, LAST_ID]);
        const before = await storedBytes(lab);
        const crowd = Array.from({ length: CROWD }, (_, index) => index + 1);
        const calls = (await visitAll(lab, crowd)).slice(-1);
        const after = await storedBytes(lab);
        if (after - before > CROWD) failAsTooLarge(lab, ((after - before) / CROWD) * LAST_ID, calls);
        if (after > DAY_LIMIT_BYTES) failAsTooLarge(lab, after, calls);
      },
    },
    {
      check: 'kept',
      async run(lab) {
        await goTo(lab, SECOND_DAY, '00:00:01');
        const calls = await visitAll(lab, [7]);
        await goTo(lab, '2030-02-07', '23:59:00');
        await expectCount(lab, SECOND_DAY, 1, { mistake: 'gone-early', calls });
        lab.note({ en: 'Ten more days pass', ko: '열흘이 더 지납니다' });
        await lab.skip(10 * DAY_MS + 120_000);
        const [left] = await lab.contents();
        if (left === undefined) return;
        lab.fail({
          mistake: 'kept-for-ever',
          expected: { en: 'no keys', ko: '키 없음' },
          found: left.key,
          consequence: {
            en: `${left.key} is still there 40 days after its day ended`,
            ko: `그날이 끝나고 40일이 지났는데 ${left.key} 키가 남아 있습니다.`,
          },
          calls,
        });
      },
    },
  ],
};
