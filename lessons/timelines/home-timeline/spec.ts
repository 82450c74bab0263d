import type { Call, Failure, Spec, TrialLab } from 'keydojo/spec';

const HOUR_MS = 3_600_000;
const ENTRY_LIMIT = 20;
/** Users 1 and 2 follow the writer, who has posted. User 3 follows only the newcomer, who has not. */
const WRITER = 100;
const NEWCOMER = 200;

type Reason = Pick<Failure, 'mistake' | 'calls'>;

const latestFor = (lab: TrialLab, userId: number): unknown[] =>
  lab
    .sql('SELECT id FROM posts JOIN follows USING (author) WHERE follower = ? ORDER BY id', [userId])
    .map(({ id }) => id)
    .slice(-10);

async function publish(lab: TrialLab, author: number): Promise<Call> {
  const postId = Number(lab.sql('SELECT MAX(id) AS id FROM posts')[0].id) + 1;
  const call = await lab.call('A', 'publish', postId, author);
  const saved = lab.sql('SELECT id FROM posts WHERE id = ? AND author = ?', [postId, author]);
  if (saved.length === 0)
    lab.fail({
      mistake: 'wrong-posts',
      expected: { en: `post ${postId} in the database`, ko: `데이터베이스에 게시물 ${postId} 있음` },
      found: { en: 'no such row', ko: '해당 행 없음' },
      calls: [call],
    });
  return call;
}

async function expectPosts(lab: TrialLab, instance: string, userId: number, reason: Reason): Promise<Call> {
  const read = await lab.call(instance, 'timeline', userId);
  const consequence = {
    en: `user ${userId} was shown the wrong posts`,
    ko: `${userId}번 사용자에게 잘못된 타임라인을 보여 주었습니다.`,
  };
  lab.expect(read, latestFor(lab, userId), { ...reason, consequence });
  return read;
}

async function expectFromRedis(lab: TrialLab, userId: number, reason: Reason): Promise<Call> {
  const before = lab.queries.length;
  const read = await expectPosts(lab, 'C', userId, { mistake: 'wrong-posts', calls: reason.calls });
  if (lab.queries.length === before) return read;
  lab.fail({
    mistake: reason.mistake,
    expected: { en: 'no query', ko: '쿼리 없음' },
    found: { en: 'the database was queried', ko: '데이터베이스 조회' },
    consequence: {
      en: "an active user's timeline came from the database",
      ko: '활성 사용자의 타임라인을 데이터베이스에서 읽었습니다.',
    },
    calls: [...(reason.calls ?? []), read],
  });
}

async function pass(lab: TrialLab, hours: number): Promise<void> {
  lab.note({ en: `${hours} hours pass`, ko: `${hours}시간이 지납니다` });
  await lab.skip(hours * HOUR_MS);
}

export const spec: Spec = {
  exports: ['publish', 'timeline'],
  trials: [
    {
      check: 'right',
      async run(lab) {
        const calls = [await expectPosts(lab, 'B', 1, { mistake: 'wrong-posts' }), await publish(lab, WRITER)];
        await expectPosts(lab, 'B', 1, { mistake: 'wrong-posts', calls });
        await expectPosts(lab, 'B', 2, { mistake: 'partial', calls: calls.slice(1) });
        await expectPosts(lab, 'B', 3, { mistake: 'wrong-posts', calls: calls.slice(1) });
      },
    },
    {
      check: 'right',
      async run(lab) {
        const calls = ['A', 'B'].map((instance) => lab.start(instance, 'timeline', [1]));
        await lab.finish(calls);
        await expectPosts(lab, 'C', 1, { mistake: 'doubled', calls });
      },
    },
    {
      check: 'cached',
      async run(lab) {
        let read = await lab.call('B', 'timeline', 1);
        read = await expectFromRedis(lab, 1, { mistake: 'not-cached', calls: [read] });
        read = await expectFromRedis(lab, 1, { mistake: 'not-cached', calls: [read, await publish(lab, WRITER)] });
        for (let day = 0; day < 3; day++) {
          await pass(lab, 23);
          read = await expectFromRedis(lab, 1, { mistake: 'not-renewed', calls: [read] });
        }
      },
    },
    {
      check: 'cached',
      async run(lab) {
        const calls = [await lab.call('B', 'timeline', 3)];
        await expectFromRedis(lab, 3, { mistake: 'empty', calls });
        await expectFromRedis(lab, 3, { mistake: 'empty', calls: [...calls, await publish(lab, NEWCOMER)] });
      },
    },
    {
      check: 'bounded',
      async run(lab) {
        await lab.call('B', 'timeline', 1);
        const calls: Call[] = [];
        for (let post = 0; post < ENTRY_LIMIT + 5; post++) calls.push(await publish(lab, WRITER));
        for (const { key, type, texts } of await lab.contents()) {
          const entries = type === 'string' ? (texts[0].match(/\d+/g) ?? []).length : texts.length;
          if (entries <= ENTRY_LIMIT) continue;
          lab.fail({
            mistake: 'unbounded',
            expected: { en: `at most ${ENTRY_LIMIT} entries`, ko: `항목 ${ENTRY_LIMIT}개 이하` },
            found: { en: `${entries} in ${key}`, ko: `${key}에 ${entries}개` },
            calls: calls.slice(-1),
          });
        }
        await expectFromRedis(lab, 1, { mistake: 'not-cached', calls: calls.slice(-1) });
        await expectPosts(lab, 'B', 2, { mistake: 'wrong-posts', calls: [] });
      },
    },
    {
      check: 'bounded',
      async run(lab) {
        const calls = [await lab.call('B', 'timeline', 1), await lab.call('B', 'timeline', 3)];
        for (const hours of [20, 20, 9]) {
          await pass(lab, hours);
          calls.push(await publish(lab, WRITER));
        }
        const [left] = await lab.contents();
        if (left !== undefined)
          lab.fail({
            mistake: 'kept-idle',
            expected: { en: 'no keys', ko: '키 없음' },
            found: left.key,
            consequence: {
              en: `${left.key} is kept though nobody has read for two days`,
              ko: `이틀 동안 아무도 읽지 않았는데 ${left.key} 키가 남아 있습니다.`,
            },
            calls,
          });
        await expectPosts(lab, 'C', 1, { mistake: 'partial', calls });
      },
    },
  ],
};
