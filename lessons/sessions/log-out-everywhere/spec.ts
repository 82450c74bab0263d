import type { Call, Failure, Spec, TrialLab } from 'keydojo/spec';

const MINUTE_MS = 60_000;

type Reason = Pick<Failure, 'mistake' | 'consequence' | 'calls'>;

const STILL_IN = {
  en: 'a session still works after its user logged out everywhere',
  ko: '모든 기기에서 로그아웃한 뒤에도 세션이 살아 있습니다.',
};
const THROWN_OUT = {
  en: 'a user who should be logged in is not',
  ko: '로그인 상태여야 할 사용자가 로그아웃되었습니다.',
};

const login = (lab: TrialLab, instance: string, userId: string): Promise<Call> => lab.call(instance, 'login', userId);

async function expectUser(lab: TrialLab, session: Call, userId: string | null, reason: Reason): Promise<Call> {
  const read = await lab.call('C', 'whoIs', session.value);
  const consequence = userId === null ? STILL_IN : THROWN_OUT;
  lab.expect(read, userId, { consequence, ...reason, calls: [session, ...(reason.calls ?? [])] });
  return read;
}

async function pass(lab: TrialLab, minutes: number): Promise<void> {
  lab.note({ en: `${minutes} minutes pass`, ko: `${minutes}분이 지납니다` });
  await lab.skip(minutes * MINUTE_MS);
}

export const spec: Spec = {
  exports: ['login', 'whoIs', 'logoutEverywhere'],
  trials: [
    {
      check: 'known',
      async run(lab) {
        const sessions = ['ana', 'ana', 'ben'].map((userId, at) => lab.start(lab.instances[at], 'login', [userId]));
        await lab.finish(sessions);
        const tokens = sessions.map(({ value }) => value);
        if (new Set(tokens).size < tokens.length || tokens.some((token) => typeof token !== 'string'))
          lab.fail({
            mistake: 'wrong-user',
            expected: { en: 'three different tokens', ko: '서로 다른 토큰 세 개' },
            found: JSON.stringify(tokens),
          });
        for (const session of sessions)
          await expectUser(lab, session, String(session.args[0]), { mistake: 'wrong-user' });
        for (const guess of ['', 'ana', 'no-such-token'])
          lab.expect(await lab.call('A', 'whoIs', guess), null, { mistake: 'wrong-user', calls: [] });
      },
    },
    {
      check: 'sliding',
      async run(lab) {
        const [phone, laptop] = [await login(lab, 'A', 'ana'), await login(lab, 'B', 'ana')];
        const consequence = { en: 'an idle session is still alive', ko: '쓰지 않은 세션이 아직 살아 있습니다.' };
        await pass(lab, 29);
        const calls = [await expectUser(lab, phone, 'ana', { mistake: 'not-sliding' })];
        await pass(lab, 2);
        await expectUser(lab, laptop, null, { mistake: 'too-long', consequence, calls });
        await pass(lab, 27);
        calls.push(await expectUser(lab, phone, 'ana', { mistake: 'not-sliding', calls }));
        await pass(lab, 31);
        await expectUser(lab, phone, null, { mistake: 'too-long', consequence, calls });
      },
    },
    {
      check: 'everywhere',
      async run(lab) {
        const sessions = [await login(lab, 'A', 'ana'), await login(lab, 'B', 'ana')];
        const other = await login(lab, 'A', 'ana2');
        const calls = [await lab.call('B', 'logoutEverywhere', 'ana')];
        for (const session of sessions) await expectUser(lab, session, null, { mistake: 'survived', calls });
        await expectUser(lab, other, 'ana2', { mistake: 'wrong-user', calls });
        await lab.call('B', 'logoutEverywhere', 'nobody');
        const again = await login(lab, 'A', 'ana');
        await expectUser(lab, again, 'ana', { mistake: 'wrong-user', calls });
        await expectUser(lab, sessions[0], null, { mistake: 'survived', calls: [...calls, again] });
      },
    },
    {
      check: 'tidy',
      async run(lab) {
        await lab.call('A', 'whoIs', (await login(lab, 'A', 'ana')).value);
        await login(lab, 'A', 'ben');
        await login(lab, 'A', 'cho');
        await lab.call('B', 'logoutEverywhere', 'cho');
        const search = lab.commands.find(({ name }) => name === 'KEYS' || name === 'SCAN');
        if (search !== undefined)
          lab.fail({
            mistake: 'searched',
            expected: { en: 'no search of all keys', ko: '전체 키 검색 없음' },
            found: search.text,
          });
        await pass(lab, 121);
        const [left] = await lab.contents();
        if (left !== undefined)
          lab.fail({
            mistake: 'keys-left',
            expected: { en: 'no keys', ko: '키 없음' },
            found: left.key,
            consequence: {
              en: `${left.key} outlived its user's sessions`,
              ko: `세션이 끝났는데 ${left.key} 키가 남았습니다.`,
            },
          });
      },
    },
    {
      check: 'everywhere',
      async run(lab) {
        const session = await login(lab, 'A', 'ana');
        let lastUse = session;
        lab.note({ en: 'Ana is active for hours', ko: 'Ana가 몇 시간 동안 계속 사용합니다' });
        for (let use = 0; use < 12; use++) {
          await lab.skip(25 * MINUTE_MS);
          lastUse = await expectUser(lab, session, 'ana', { mistake: 'not-sliding', calls: [lastUse] });
        }
        await pass(lab, 29);
        const logout = await lab.call('B', 'logoutEverywhere', 'ana');
        await expectUser(lab, session, null, { mistake: 'index-expired', calls: [lastUse, logout] });
      },
    },
    {
      check: 'overlap',
      stallsMs: [500],
      async run(lab) {
        const session = await login(lab, 'A', 'ana');
        lab.disturb();
        const request = lab.start('A', 'whoIs', [session.value]);
        await lab.untilInterrupted(request);
        lab.calm();
        const calls = [request, await lab.call('B', 'logoutEverywhere', 'ana')];
        await lab.finish(calls);
        await expectUser(lab, session, null, { mistake: 'revived', calls });
      },
    },
    {
      check: 'overlap',
      stallsMs: [500],
      async run(lab) {
        const session = await login(lab, 'A', 'ana');
        lab.disturb();
        const first = lab.start('A', 'logoutEverywhere', ['ana']);
        await lab.untilInterrupted(first);
        lab.calm();
        const calls = [first, await lab.call('B', 'logoutEverywhere', 'ana')];
        await expectUser(lab, session, null, { mistake: 'unfinished', calls });
        await lab.finish(calls);
      },
    },
    // A login that overlaps a logout may survive it, but not the next one.
    ...[
      ['logoutEverywhere', 'login'],
      ['login', 'logoutEverywhere'],
    ].map(([held, rival]) => ({
      check: 'overlap',
      stallsMs: [500],
      async run(lab: TrialLab) {
        const earlier = await login(lab, 'A', 'ana');
        lab.disturb();
        const first = lab.start('A', held, ['ana']);
        await lab.untilInterrupted(first);
        lab.calm();
        const second = await lab.call('B', rival, 'ana');
        await lab.finish([first]);
        await expectUser(lab, earlier, null, { mistake: 'survived', calls: [first, second] });
        const calls = [first, second, await lab.call('B', 'logoutEverywhere', 'ana')];
        await expectUser(lab, held === 'login' ? first : second, null, { mistake: 'orphan', calls });
      },
    })),
  ],
};
