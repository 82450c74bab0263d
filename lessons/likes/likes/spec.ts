import type { Call, Spec, TrialLab } from 'keydojo/spec';

const FIFTY_YEARS_MS = 50 * 365 * 86_400_000;
const SEPARATORS = [':', '', '::', '|', '-', '_', '/', '.', ',', ' ', '#', '\n', '\0', ':user:', ':users:'];

const REFUSED = { en: 'a first like was refused', ko: '처음 누른 좋아요가 거절되었습니다.' };
const TWICE = { en: 'one user liked one comment twice', ko: '한 사용자의 좋아요가 두 번 인정되었습니다.' };

async function expectCount(
  lab: TrialLab,
  instance: string,
  commentId: string,
  count: number,
  { mistake, calls }: { mistake: string; calls: readonly Call[] },
): Promise<void> {
  const read = await lab.call(instance, 'likeCount', commentId);
  if (typeof read.value !== 'number') lab.expect(read, count, { mistake: 'wrong-type', calls: [] });
  const consequence = {
    en: `the count is ${read.value} instead of ${count}`,
    ko: `좋아요 수가 ${count}이어야 하는데 ${read.value}입니다.`,
  };
  lab.expect(read, count, { mistake, calls, consequence, race: true });
}

async function expectLike(
  lab: TrialLab,
  instance: string,
  ids: readonly string[],
  isFirst: boolean,
  { mistake, calls }: { mistake: string; calls: readonly Call[] },
): Promise<Call> {
  const like = await lab.call(instance, 'like', ...ids);
  if (typeof like.value !== 'boolean') lab.expect(like, isFirst, { mistake: 'wrong-type', calls: [] });
  lab.expect(like, isFirst, { mistake, calls, consequence: isFirst ? REFUSED : TWICE });
  return like;
}

/** For likes of one comment that overlapped. */
async function judge(lab: TrialLab, calls: readonly Call[]): Promise<void> {
  await lab.finish(calls);
  lab.calm();
  const users = new Set(calls.map(({ args }) => args[1]));
  for (const user of users) {
    const accepted = calls.filter(({ args, value }) => args[1] === user && value === true).length;
    if (accepted === 1) continue;
    lab.fail({
      mistake: accepted === 0 ? 'refused' : 'double-like',
      expected: { en: `true once for ${user}`, ko: `${user}에게 true 1번` },
      found: { en: `true ${accepted} times`, ko: `true ${accepted}번` },
      consequence: accepted === 0 ? REFUSED : TWICE,
      race: true,
      calls,
    });
  }
  await expectCount(lab, 'C', 'c1', users.size, { mistake: 'count-drifts', calls });
  for (const user of users) await expectLike(lab, 'C', ['c1', String(user)], false, { mistake: 'double-like', calls });
}

const rivals =
  (instance: string, user: string, together: boolean) =>
  async (lab: TrialLab): Promise<void> => {
    lab.disturb();
    const first = lab.start('A', 'like', ['c1', 'ana']);
    if (!together) await lab.untilInterrupted(first);
    await judge(lab, [first, lab.start(instance, 'like', ['c1', user])]);
  };

/** Each pair is new, so each like is a first one. */
async function likeAll(lab: TrialLab, pairs: readonly (readonly string[])[], mistake: string): Promise<void> {
  const calls: Call[] = [];
  for (const pair of pairs) calls.push(await expectLike(lab, 'A', pair, true, { mistake, calls: calls.slice(-1) }));
  for (const commentId of new Set(pairs.map(([id]) => id))) {
    const own = calls.filter(({ args }) => args[0] === commentId);
    await expectCount(lab, 'B', commentId, own.length, { mistake, calls: own.slice(-2) });
  }
}

export const spec: Spec = {
  exports: ['like', 'likeCount'],
  trials: [
    {
      check: 'once',
      async run(lab) {
        const calls: Call[] = [];
        await expectCount(lab, 'C', 'c1', 0, { mistake: 'count-drifts', calls });
        calls.push(await expectLike(lab, 'A', ['c1', 'ana'], true, { mistake: 'refused', calls }));
        calls.push(await expectLike(lab, 'A', ['c1', 'ana'], false, { mistake: 'no-memory', calls }));
        calls.push(await expectLike(lab, 'B', ['c1', 'ana'], false, { mistake: 'no-memory', calls }));
        await expectCount(lab, 'C', 'c1', 1, { mistake: 'count-drifts', calls });
        calls.push(await expectLike(lab, 'B', ['c1', 'ben'], true, { mistake: 'refused', calls }));
        calls.push(await expectLike(lab, 'C', ['c2', 'ana'], true, { mistake: 'refused', calls }));
        calls.push(await expectLike(lab, 'C', ['c1', 'ana'], false, { mistake: 'no-memory', calls }));
        for (const instance of lab.instances)
          await expectCount(lab, instance, 'c1', 2, { mistake: 'count-drifts', calls });
        await expectCount(lab, 'A', 'c2', 1, { mistake: 'count-drifts', calls });
      },
    },
    { check: 'overlap', run: rivals('B', 'ana', true) },
    { check: 'overlap', run: rivals('B', 'ben', true) },
    { check: 'overlap', run: rivals('A', 'ana', true) },
    { check: 'overlap', run: rivals('A', 'ben', true) },
    { check: 'overlap', stallsMs: [990], run: rivals('B', 'ana', false) },
    { check: 'overlap', stallsMs: [990], run: rivals('B', 'ben', false) },
    {
      // A count that is read in the middle of a like must not stay wrong.
      check: 'overlap',
      stallsMs: [500],
      async run(lab) {
        lab.disturb();
        const read = lab.start('B', 'likeCount', ['c1']);
        await lab.untilInterrupted(read);
        const like = lab.start('A', 'like', ['c1', 'ana']);
        await lab.finish([read, like]);
        lab.calm();
        await expectCount(lab, 'C', 'c1', 1, { mistake: 'count-drifts', calls: [read, like] });
      },
    },
    {
      check: 'overlap',
      seeds: 2,
      pausesMs: 990,
      async run(lab) {
        lab.disturb();
        const like = (user: string): Call =>
          lab.start(lab.random.pick(lab.instances), 'like', ['c1', user], { afterMs: lab.random.below(5) });
        await judge(lab, ['ana', 'ana', 'ana', 'ben', 'ben', 'cho'].map(like));
      },
    },
    {
      // More rivals than a few retries can outlast.
      check: 'overlap',
      run: (lab) =>
        judge(
          lab,
          Array.from({ length: 24 }, (_, index) =>
            lab.start(lab.instances[index % 3], 'like', ['c1', `u${index % 20}`]),
          ),
        ),
    },
    {
      check: 'exact',
      run: (lab) =>
        likeAll(
          lab,
          SEPARATORS.flatMap((separator, index) => [
            [`c${index}x${separator}y`, 'z'],
            [`c${index}x`, `y${separator}z`],
          ]),
          'ids-collide',
        ),
    },
    {
      check: 'exact',
      async run(lab) {
        const calls = [await lab.call('A', 'like', 'first-comment', 'first-user')];
        for (const id of await lab.clashingIds('first-comment')) {
          await expectCount(lab, 'B', id, 0, { mistake: 'ids-collide', calls });
          calls.push(await expectLike(lab, 'B', [id, 'first-user'], true, { mistake: 'ids-collide', calls }));
        }
        for (const id of [...(await lab.clashingIds('first-user')), 'last-user'])
          calls.push(await expectLike(lab, 'B', ['first-comment', id], true, { mistake: 'ids-collide', calls }));
        const count = calls.filter(({ args }) => args[0] === 'first-comment').length;
        await expectCount(lab, 'C', 'first-comment', count, { mistake: 'ids-collide', calls });
      },
    },
    {
      check: 'exact',
      async run(lab) {
        const users = [...lab.awkwardStrings, 'count', 'total', 'likes', '_count'];
        const pairs = [...users.map((id) => ['c1', id]), ...lab.awkwardStrings.map((id) => [id, 'ana'])];
        await likeAll(lab, pairs, 'ids-collide');
        for (const pair of pairs) await expectLike(lab, 'C', pair, false, { mistake: 'ids-collide', calls: [] });
      },
    },
    {
      check: 'exact',
      async run(lab) {
        const pairs = Array.from({ length: 700 }, () => ['c1', `user-${lab.random.hex(10)}`]);
        await likeAll(lab, pairs, 'approximate');
        await expectLike(lab, 'C', pairs[0], false, { mistake: 'approximate', calls: [] });
      },
    },
    {
      check: 'for-good',
      async run(lab) {
        const calls = [await lab.call('A', 'like', 'c1', 'ana')];
        lab.note({ en: 'Fifty years pass', ko: '50년이 지납니다' });
        await lab.skip(FIFTY_YEARS_MS);
        await expectCount(lab, 'B', 'c1', 1, { mistake: 'forgotten', calls });
        await expectLike(lab, 'B', ['c1', 'ana'], false, { mistake: 'forgotten', calls });
      },
    },
  ],
};
