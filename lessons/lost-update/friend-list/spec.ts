import type { Call, Spec, TrialLab } from 'keydojo/spec';

const FIFTY_YEARS_MS = 50 * 365 * 86_400_000;

const show = (values: unknown): string => JSON.stringify(values).slice(0, 120);

/** Fails unless the list has each of `friends` once, and besides them only some of `maybe`. */
async function expectFriends(
  lab: TrialLab,
  instance: string,
  userId: string,
  friends: readonly string[],
  { lost, calls, maybe = [] }: { lost: string; calls?: readonly Call[]; maybe?: readonly string[] },
): Promise<void> {
  const read = await lab.call(instance, 'getFriends', userId);
  const listed: unknown[] = Array.isArray(read.value) ? read.value : [];
  const missing = friends.find((friend) => !listed.includes(friend));
  const twice = listed.find((friend, index) => listed.indexOf(friend) !== index);
  const stranger = listed.find((friend) => ![...friends, ...maybe].includes(friend as string));
  const failure = { expected: show(friends), found: show(read.value), calls: [...(calls ?? []), read] };
  if (!Array.isArray(read.value)) lab.fail({ ...failure, mistake: 'wrong-list' });
  if (missing !== undefined) {
    const consequence = {
      en: `the friend ${show(missing)} is missing from the list`,
      ko: `친구 목록에서 ${show(missing)} 항목이 빠졌습니다.`,
    };
    const added = calls?.filter(({ args }) => args[1] === missing);
    const shown = friends.length > 3 && lost !== 'lost' ? [...(added ?? []), read] : failure.calls;
    lab.fail({ ...failure, mistake: lost, consequence, race: lost === 'lost', calls: shown });
  }
  if (twice !== undefined) {
    const consequence = {
      en: `the friend ${show(twice)} is listed twice`,
      ko: `친구 목록에 ${show(twice)} 항목이 두 번 들어갔습니다.`,
    };
    lab.fail({ ...failure, mistake: 'duplicate', consequence, race: true });
  }
  if (stranger !== undefined) {
    const consequence = {
      en: `the list has ${show(stranger)}, which was never added to it`,
      ko: `추가한 적 없는 ${show(stranger)} 항목이 목록에 있습니다.`,
    };
    lab.fail({ ...failure, mistake: lost === 'lost' ? 'wrong-list' : lost, consequence });
  }
}

async function addAll(lab: TrialLab, userId: string, friends: readonly string[]): Promise<Call[]> {
  const calls: Call[] = [];
  for (const [index, friend] of friends.entries())
    calls.push(await lab.call(lab.instances[index % 2], 'addFriend', userId, friend));
  return calls;
}

/** B adds a friend at the same moment as A, or wherever A stalls. */
const rivals =
  (friendOfB: string, together: boolean) =>
  async (lab: TrialLab): Promise<void> => {
    lab.disturb();
    const first = lab.start('A', 'addFriend', ['123', 'ana']);
    if (!together) await lab.untilInterrupted(first);
    const calls = [first, lab.start('B', 'addFriend', ['123', friendOfB])];
    await lab.finish(calls);
    lab.calm();
    await expectFriends(lab, 'C', '123', [...new Set(['ana', friendOfB])], { lost: 'lost', calls });
  };

export const spec: Spec = {
  exports: ['addFriend', 'getFriends'],
  trials: [
    {
      check: 'listed',
      async run(lab) {
        await expectFriends(lab, 'C', '123', [], { lost: 'wrong-list' });
        const calls = await addAll(lab, '123', ['ana']);
        await expectFriends(lab, 'B', '123', ['ana'], { lost: 'not-shared', calls });
        calls.push(...(await addAll(lab, '123', ['ben', 'ana'])));
        for (const instance of lab.instances)
          await expectFriends(lab, instance, '123', ['ana', 'ben'], { lost: 'not-shared', calls });
        await expectFriends(lab, 'A', '12', [], { lost: 'wrong-list', calls });
      },
    },
    { check: 'overlap', run: rivals('ben', true) },
    { check: 'overlap', run: rivals('ana', true) },
    { check: 'overlap', stallsMs: [990], run: rivals('ben', false) },
    { check: 'overlap', stallsMs: [990], run: rivals('ana', false) },
    {
      // The list is read in the middle of an add, and just after it.
      check: 'overlap',
      stallsMs: [500],
      seeds: 2,
      async run(lab) {
        await addAll(lab, '123', ['ana', 'ben']);
        const friend = lab.random.pick(['ana', 'cho']);
        for (const each of [friend, friend === 'ana' ? 'cho' : 'ana']) {
          lab.disturb();
          const add = lab.start('A', 'addFriend', ['123', each]);
          await lab.untilInterrupted(add);
          lab.calm();
          await lab.sleep(1);
          const friends = add.state === 'returned' && each === 'cho' ? ['ana', 'ben', 'cho'] : ['ana', 'ben'];
          await expectFriends(lab, 'B', '123', friends, { lost: 'lost', calls: [add], maybe: ['cho'] });
          await lab.finish([add]);
        }
      },
    },
    {
      check: 'overlap',
      async run(lab) {
        const calls = ['ana', 'ben'].map((friend) => lab.start('A', 'addFriend', ['123', friend]));
        await lab.finish(calls);
        await expectFriends(lab, 'B', '123', ['ana', 'ben'], { lost: 'lost-on-one-instance', calls });
      },
    },
    {
      check: 'overlap',
      seeds: 2,
      pausesMs: 990,
      async run(lab) {
        const friends = ['ana', 'ben', 'cho', 'dev'];
        lab.disturb();
        const calls = ['123', '456'].flatMap((userId) =>
          [...friends, 'ana'].map((friend) =>
            lab.start(lab.random.pick(lab.instances), 'addFriend', [userId, friend], { afterMs: lab.random.below(6) }),
          ),
        );
        await lab.finish(calls);
        lab.calm();
        for (const userId of ['123', '456']) await expectFriends(lab, 'C', userId, friends, { lost: 'lost', calls });
      },
    },
    {
      // More rivals than a few retries can outlast.
      check: 'overlap',
      async run(lab) {
        const friends = Array.from({ length: 24 }, (_, index) => `friend${index}`);
        const calls = friends.map((friend, index) => lab.start(lab.instances[index % 3], 'addFriend', ['123', friend]));
        await lab.finish(calls);
        await expectFriends(lab, 'C', '123', friends, { lost: 'lost', calls });
      },
    },
    {
      check: 'any-id',
      async run(lab) {
        const calls = await addAll(lab, 'owner', lab.awkwardStrings);
        await expectFriends(lab, 'C', 'owner', lab.awkwardStrings, { lost: 'mangled', calls });
      },
    },
    {
      check: 'any-id',
      async run(lab) {
        await addAll(lab, 'owner', ['first']);
        const users = [...new Set([...(await lab.clashingIds('owner')), ...lab.awkwardStrings, 'owner:b'])];
        const calls: Call[] = [];
        for (const [index, userId] of users.entries()) calls.push(...(await addAll(lab, userId, [`friend${index}`])));
        for (const [index, userId] of users.entries())
          await expectFriends(lab, 'C', userId, [`friend${index}`], { lost: 'mangled', calls: [calls[index]] });
        const last = await addAll(lab, 'owner', ['last']);
        await expectFriends(lab, 'C', 'owner', ['first', 'last'], { lost: 'mangled', calls: last });
      },
    },
    {
      check: 'for-good',
      async run(lab) {
        const calls = await addAll(lab, '123', ['ana', 'ben']);
        await expectFriends(lab, 'A', '123', ['ana', 'ben'], { lost: 'not-shared', calls });
        lab.note({ en: 'Fifty years pass', ko: '50년이 지납니다' });
        await lab.skip(FIFTY_YEARS_MS);
        await expectFriends(lab, 'C', '123', ['ana', 'ben'], { lost: 'forgotten', calls });
        calls.push(...(await addAll(lab, '123', ['ana'])));
        await expectFriends(lab, 'C', '123', ['ana', 'ben'], { lost: 'forgotten', calls });
      },
    },
    {
      check: 'for-good',
      async run(lab) {
        const friends = Array.from({ length: 520 }, (_, index) => `f${index}`);
        const calls = await addAll(lab, '123', friends);
        await expectFriends(lab, 'C', '123', friends, { lost: 'forgotten', calls });
      },
    },
  ],
};
