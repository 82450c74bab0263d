import type { Call, Spec, TrialLab } from 'keydojo/spec';

const LIMIT = 10;
/** The window is a minute, give or take a second. */
const SHORTEST_WINDOW_MS = 59_000;
const LONGEST_WINDOW_MS = 61_000;
const IDLE_MS = 600_000;

const seconds = (durationMs: number): string => (durationMs / 1000).toFixed(durationMs < 1000 ? 3 : 1);

interface Blame {
  readonly tooMany: string;
  readonly tooFew: string;
}

/** One user's calls. A call may be judged at any instant of its run, so each doubt goes in the answer's favour. */
class User {
  private readonly calls: Call[] = [];
  private readonly lab: TrialLab;
  private readonly id: string;
  private readonly originMs: number;

  constructor(lab: TrialLab, id = 'ana') {
    this.lab = lab;
    this.id = id;
    this.originMs = lab.nowMs;
  }

  start(instance: string, afterMs = 0): Call {
    const call = this.lab.start(instance, 'allow', [this.id], { afterMs });
    this.calls.push(call);
    return call;
  }

  async waitUntil(atMs: number): Promise<void> {
    await this.lab.sleep(Math.max(this.originMs + atMs - this.lab.nowMs, 0));
  }

  /** One after another, each on the next instance. */
  async ask(times: number, instances = this.lab.instances): Promise<void> {
    for (let count = 0; count < times; count++)
      await this.lab.finish([this.start(instances[this.calls.length % instances.length], 1)]);
  }

  async judge({ tooMany, tooFew }: Blame): Promise<void> {
    const { lab, calls } = this;
    await lab.finish(calls);
    const allowed = calls.filter(({ value }) => value === true).sort((a, b) => a.endMs - b.endMs);
    for (const call of [...calls].sort((a, b) => a.endMs - b.endMs)) {
      if (typeof call.value !== 'boolean') lab.expect(call, Boolean(call.value), { mistake: 'wrong-type', calls: [] });
      if (call.value) this.judgeAllowed(call, allowed.slice(0, allowed.indexOf(call) + 1), tooMany);
      else this.judgeRefused(call, allowed, tooFew);
    }
  }

  private judgeAllowed(call: Call, allowed: readonly Call[], mistake: string): void {
    const within = allowed.filter(({ startMs }) => call.endMs - startMs < SHORTEST_WINDOW_MS);
    if (within.length <= LIMIT) return;
    const span = seconds(call.endMs - Math.min(...within.map(({ startMs }) => startMs)));
    const overlapping = within.filter(({ endMs }) => endMs > call.startMs).slice(-3);
    this.lab.fail({
      mistake,
      expected: { en: 'at most 10 allowed in a minute', ko: '1분에 최대 10번 허용' },
      found: { en: `${within.length} allowed in ${span} s`, ko: `${span}초 동안 ${within.length}번 허용` },
      consequence: {
        en: `${within.length} calls were allowed within ${span} s`,
        ko: `${span}초 동안 호출 ${within.length}번이 허용되었습니다.`,
      },
      race: mistake === 'race',
      calls: overlapping.length > 1 ? overlapping : [within[0], ...within.slice(-2)],
    });
  }

  private judgeRefused(call: Call, allowed: readonly Call[], mistake: string): void {
    const within = allowed.filter(
      ({ startMs, endMs }) => startMs <= call.endMs && call.startMs - endMs < LONGEST_WINDOW_MS,
    );
    if (within.length >= LIMIT) return;
    const earlier = this.calls.filter(({ startMs }) => startMs <= call.startMs);
    this.lab.fail({
      mistake,
      expected: 'true',
      found: 'false',
      consequence: {
        en: `a call was refused, though only ${within.length} had been allowed in the last 61 s`,
        ko: `최근 61초 동안 허용된 호출이 ${within.length}번뿐인데도 거절되었습니다.`,
      },
      calls: [...earlier.slice(-3), call],
    });
  }
}

const COUNTING: Blame = { tooMany: 'no-limit', tooFew: 'too-strict' };
const SLIDING: Blame = { tooMany: 'not-sliding', tooFew: 'not-sliding' };
const RACING: Blame = { tooMany: 'race', tooFew: 'too-strict' };

const lastSlot =
  (rival: string) =>
  async (lab: TrialLab): Promise<void> => {
    const user = new User(lab);
    await user.ask(LIMIT - 1);
    await lab.sleep(5);
    user.start('A');
    user.start(rival);
    await user.judge(RACING);
  };

const burst =
  (size: number, instances: readonly string[]) =>
  async (lab: TrialLab): Promise<void> => {
    const user = new User(lab);
    const calls = Array.from({ length: size }, (_, index) => user.start(instances[index % instances.length]));
    await lab.finish(calls);
    await user.ask(LIMIT + 1);
    await user.judge({ tooMany: size > LIMIT ? 'race' : 'same-millisecond', tooFew: 'too-strict' });
  };

/**
 * A refused call that counts until it takes itself back can outlive the window: each of two stalled calls keeps the
 * count at ten for the next.
 */
const relay =
  (steps: number) =>
  async (lab: TrialLab): Promise<void> => {
    const user = new User(lab);
    await user.ask(1);
    await user.waitUntil(30_000);
    await user.ask(LIMIT - 1);
    for (const [instance, atMs] of [
      ['A', 59_800],
      ['B', 60_600],
    ] as const) {
      await user.waitUntil(atMs);
      lab.stallAfter(instance, steps, 950);
      user.start(instance);
    }
    await user.waitUntil(61_100);
    user.start('C');
    await user.judge({ tooMany: 'race', tooFew: 'refusals-count' });
  };

/** `othersKeys`: how many keys may be left that name no idle user. */
async function expectNoKeys(lab: TrialLab, idle: readonly string[], othersKeys: number): Promise<void> {
  const keys = await lab.contents();
  const named = keys.find(({ key, texts }) => idle.some((id) => [key, ...texts].some((text) => text.includes(id))));
  const left = named ?? (keys.length > othersKeys ? keys[0] : undefined);
  if (left === undefined) return;
  lab.fail({
    mistake: 'keys-left',
    expected: { en: 'nothing left of an idle user', ko: '쉬고 있는 사용자의 키 없음' },
    found: left.key,
    consequence: {
      en: `the key ${left.key} still holds a user who has been idle for 10 minutes`,
      ko: `10분 동안 호출이 없던 사용자의 기록이 ${left.key} 키에 남아 있습니다.`,
    },
    calls: [],
  });
}

export const spec: Spec = {
  exports: ['allow'],
  trials: [
    {
      check: 'ten',
      async run(lab) {
        for (const user of [new User(lab), new User(lab, 'ben')]) {
          await user.ask(LIMIT + 3);
          await user.judge(COUNTING);
        }
      },
    },
    {
      check: 'sliding',
      async run(lab) {
        const user = new User(lab);
        await user.ask(1);
        await user.waitUntil(50_000);
        await user.ask(LIMIT - 1);
        await user.waitUntil(61_100);
        await user.ask(LIMIT);
        await user.judge(SLIDING);
      },
    },
    {
      // Both edges of the window, wherever it falls on the clock.
      check: 'sliding',
      seeds: 10,
      async run(lab) {
        await lab.sleep(lab.random.below(60_000));
        const [early, late] = [new User(lab), new User(lab, 'ben')];
        await early.ask(LIMIT);
        await late.ask(LIMIT);
        const filledMs = lab.nowMs;
        await early.waitUntil(SHORTEST_WINDOW_MS - 50);
        await early.ask(1);
        await lab.sleep(filledMs + LONGEST_WINDOW_MS + 5 - lab.nowMs);
        await late.ask(LIMIT + 1);
        for (const user of [early, late]) await user.judge(SLIDING);
      },
    },
    {
      check: 'sliding',
      async run(lab) {
        const user = new User(lab);
        await user.ask(LIMIT);
        for (let atMs = 20_000; atMs < SHORTEST_WINDOW_MS; atMs += 3000) {
          await user.waitUntil(atMs);
          await user.ask(1);
        }
        await user.waitUntil(62_000);
        await user.ask(LIMIT + 1);
        await user.judge({ tooMany: 'not-sliding', tooFew: 'refusals-count' });
      },
    },
    { check: 'overlap', run: lastSlot('B') },
    { check: 'overlap', run: lastSlot('A') },
    { check: 'overlap', run: burst(3, ['A', 'B', 'C']) },
    { check: 'overlap', run: burst(3, ['A']) },
    { check: 'overlap', run: burst(30, ['A', 'B', 'C']) },
    {
      check: 'overlap',
      stallsMs: [990],
      async run(lab) {
        const user = new User(lab);
        await user.ask(LIMIT - 1);
        lab.disturb();
        await lab.untilInterrupted(user.start('A'));
        lab.calm();
        await user.ask(2, ['B', 'C']);
        await user.judge(RACING);
      },
    },
    ...[1, 2, 3, 4, 5, 6, 7].map((steps) => ({ check: 'overlap', run: relay(steps) })),
    {
      // Minutes of bursts and lulls.
      check: 'overlap',
      seeds: 4,
      pausesMs: 990,
      async run(lab) {
        const user = new User(lab);
        lab.disturb();
        for (let atMs = 0; atMs < 200_000; atMs += lab.random.between(500, 16_000)) {
          for (let count = lab.random.between(1, 4); count > 0; count--)
            user.start(lab.random.pick(lab.instances), atMs + lab.random.below(3));
        }
        await user.judge({ tooMany: 'not-sliding', tooFew: 'too-strict' });
      },
    },
    {
      check: 'ten',
      async run(lab) {
        const first = new User(lab, 'first-user');
        await first.ask(LIMIT);
        const ids = new Set([...(await lab.clashingIds('first-user')).slice(0, 10), ...lab.awkwardStrings]);
        // Six each, so that any two who share a counter overflow it.
        for (const user of [...ids].map((id) => new User(lab, id))) {
          await user.ask(6);
          await user.judge({ tooMany: 'ids-collide', tooFew: 'ids-collide' });
        }
        for (const user of [first, ...['', '__proto__', '김 철수'].map((id) => new User(lab, id))]) {
          await user.ask(LIMIT + 1);
          await user.judge({ tooMany: 'ids-collide', tooFew: 'ids-collide' });
          await lab.sleep(LONGEST_WINDOW_MS);
        }
      },
    },
    {
      check: 'idle',
      async run(lab) {
        const idle = ['idle-ana', 'idle-ben', 'idle-cho', 'idle-dev', 'idle-eun', 'idle-fay'];
        for (const [index, id] of idle.entries()) await new User(lab, id).ask([1, 2, LIMIT + 2][index % 3]);
        await lab.sleep(IDLE_MS + 5);
        // A key that all users share is nobody's, but one for each user is theirs whatever it is called.
        await expectNoKeys(lab, idle, idle.length - 1);
      },
    },
    {
      // Somebody else keeps calling, and the first calls overlap.
      check: 'idle',
      async run(lab) {
        const [idle, busy] = [new User(lab, 'idle-ana'), new User(lab, 'busy')];
        await lab.finish(lab.instances.map((instance) => idle.start(instance)));
        await idle.waitUntil(59_990);
        await idle.ask(LIMIT + 2);
        for (let count = 0; count < 20; count++) {
          await busy.ask(1);
          await lab.sleep(IDLE_MS / 20);
        }
        await expectNoKeys(lab, ['idle-ana'], Number.POSITIVE_INFINITY);
      },
    },
  ],
};
