import type { Call, Spec, TrialLab } from 'keydojo/spec';

const TOLERANCE_MS = 50;
/** Time for a few dozen round trips, and none for waiting. */
const PROMPT_MS = 40;
const HOUR_MS = 3_600_000;

const ttlOf = ({ args }: Call): number => args[1] as number;
/** Redis decides on one of the call's commands, and nobody can tell on which. */
const earliestMs = (call: Call): number => call.redisTimesMs[0] ?? call.startMs;
const latestMs = (call: Call): number => call.redisTimesMs.at(-1) ?? call.endMs;
const hasToken = ({ state, value }: Call): boolean => state === 'returned' && value !== null;

/** All calls for one name. Each doubt about when one took effect goes in the answer's favour. */
class Lock {
  readonly acquires: Call[] = [];
  private readonly releases: { readonly call: Call; readonly grant: Call }[] = [];
  private readonly lab: TrialLab;
  private readonly name: string;

  constructor(lab: TrialLab, name = 'report') {
    this.lab = lab;
    this.name = name;
  }

  startAcquire(instance: string, ttlMs: number, afterMs = 0): Call {
    const call = this.lab.start(instance, 'acquire', [this.name, ttlMs], { afterMs });
    this.acquires.push(call);
    return call;
  }

  startRelease(instance: string, grant: Call): Call {
    const call = this.lab.start(instance, 'release', [this.name, grant.value]);
    this.releases.push({ call, grant });
    return call;
  }

  async acquire(instance: string, ttlMs: number): Promise<Call> {
    const call = this.startAcquire(instance, ttlMs);
    await this.lab.finish([call]);
    if (call.value !== null && typeof call.value !== 'string' && call.state === 'returned')
      this.lab.expect(call, null, { mistake: 'wrong-type', calls: [] });
    return call;
  }

  /** For a lock that is free. */
  async take(instance: string, ttlMs: number): Promise<Call> {
    const call = await this.acquire(instance, ttlMs);
    await this.judge({ shared: 'two-holders', stuck: 'stuck' });
    return call;
  }

  async release(instance: string, grant: Call): Promise<void> {
    await this.lab.finish([this.startRelease(instance, grant)]);
  }

  /** The mistakes to name if two tokens hold at once, and if a free lock is refused. */
  async judge({ shared, stuck }: { shared: string; stuck: string }): Promise<void> {
    const { lab, acquires } = this;
    const calls = [...acquires, ...this.releases.map(({ call }) => call)];
    await lab.finish(calls);
    const grants = acquires.filter(hasToken);
    for (const [index, second] of grants.entries()) {
      const first = grants
        .slice(0, index)
        .find((each) => latestMs(second) < this.surelyHeldUntil(each) && latestMs(each) < this.surelyHeldUntil(second));
      if (first === undefined) continue;
      const [one, other] = [first.instance, second.instance];
      lab.fail({
        mistake: shared,
        expected: { en: 'one holder at a time', ko: '한 번에 하나만 락 보유' },
        found: { en: `tokens for ${one} and ${other}`, ko: `${one}와 ${other} 모두 토큰 보유` },
        consequence: {
          en: `${other} was given the lock while ${one}'s token should still have held it`,
          ko: `${one}의 토큰이 아직 유효한데 ${other}도 락을 얻었습니다.`,
        },
        race: true,
        calls: calls.filter((call) => call.value !== null),
      });
    }
    for (const call of acquires)
      if (call.state === 'returned' && call.value === null) this.judgeRefusal(call, stuck, calls);
    for (const { call, grant } of this.releases) if (call.state === 'returned') this.judgeRelease(call, grant, calls);
  }

  private judgeRefusal(call: Call, mistake: string, calls: readonly Call[]): void {
    const mayHold = (other: Call): boolean =>
      (hasToken(other) || other.state === 'lost') &&
      earliestMs(other) <= call.endMs &&
      call.startMs <= this.perhapsHeldUntil(other);
    if (this.acquires.some(mayHold)) return;
    this.lab.fail({
      mistake,
      expected: { en: 'a token', ko: '토큰' },
      found: 'null',
      consequence: {
        en: `${call.instance} was refused, though every earlier token had been released or had run out`,
        ko: `앞선 토큰이 모두 해제되었거나 기한이 지났는데도 ${call.instance}가 락을 얻지 못했습니다.`,
      },
      calls: calls.filter((each) => each.value !== null || each === call),
    });
  }

  private judgeRelease(call: Call, grant: Call, calls: readonly Call[]): void {
    const { lab } = this;
    if (typeof call.value !== 'boolean')
      lab.expect(call, Boolean(call.value), { mistake: 'wrong-type', calls: [grant] });
    const rivals = this.releasesOf(grant).filter((other) => other !== call);
    const expired = call.startMs > latestMs(grant) + ttlOf(grant) + TOLERANCE_MS;
    if (expired || rivals.some(({ value }) => value === true)) {
      const consequence = {
        en: 'a release reported success for a token that no longer held the lock',
        ko: '이미 락을 잃은 토큰인데도 release가 성공했다고 답했습니다.',
      };
      lab.expect(call, false, {
        mistake: expired ? 'frees-another' : 'release-result',
        calls,
        consequence,
        race: true,
      });
    } else if (rivals.length === 0 && call.endMs < earliestMs(grant) + ttlOf(grant) - TOLERANCE_MS) {
      const consequence = {
        en: 'the token that should hold the lock could not release it',
        ko: '락을 가지고 있어야 할 토큰으로 락을 풀지 못했습니다.',
      };
      lab.expect(call, true, { mistake: 'not-released', calls, consequence });
    }
  }

  /** Those that freed it, or may have. */
  private releasesOf(grant: Call): Call[] {
    return this.releases.filter((each) => each.grant === grant && each.call.value !== false).map(({ call }) => call);
  }

  private surelyHeldUntil(grant: Call): number {
    return Math.min(earliestMs(grant) + ttlOf(grant) - TOLERANCE_MS, ...this.releasesOf(grant).map(earliestMs));
  }

  private perhapsHeldUntil(grant: Call): number {
    const freed = this.releasesOf(grant).filter(({ value }) => value === true);
    return Math.min(latestMs(grant) + ttlOf(grant) + TOLERANCE_MS, ...freed.map(({ endMs }) => endMs));
  }
}

const sleepUntil = (lab: TrialLab, atMs: number): Promise<void> => lab.sleep(Math.max(atMs - lab.nowMs, 0));

/** A takes the lock, and B tries just before it should end and just after. */
const lifetime =
  (ttlMs: number, blame: { shared: string; stuck: string }) =>
  async (lab: TrialLab): Promise<void> => {
    const lock = new Lock(lab);
    await lab.sleep(lab.random.below(1000));
    lab.disturb();
    const first = await lock.acquire('A', ttlMs);
    lab.calm();
    await sleepUntil(lab, earliestMs(first) + ttlMs - TOLERANCE_MS - 12);
    if (hasToken(first)) await lock.acquire('B', HOUR_MS);
    await sleepUntil(lab, latestMs(first) + ttlMs + TOLERANCE_MS + 1);
    await lock.acquire('C', HOUR_MS);
    await lock.judge(blame);
  };

/** Two calls start in one millisecond, and the second reaches Redis only after the first one's lock has expired. */
const twins =
  (instance: string, steps: number) =>
  async (lab: TrialLab): Promise<void> => {
    const lock = new Lock(lab);
    lab.stallAfter(instance, steps, 500);
    const [first, second] = [lock.startAcquire('A', 100), lock.startAcquire(instance, HOUR_MS)];
    await lab.finish([first, second]);
    if (hasToken(first) && hasToken(second) && first.value === second.value) {
      await lock.release('C', first);
      const consequence = {
        en: 'two calls got the same token, and the older one can free the newer lock',
        ko: '두 호출이 같은 토큰을 받아서, 이전 토큰으로 새 락을 풀 수 있습니다.',
      };
      const expected = { en: 'different tokens', ko: '서로 다른 토큰' };
      lab.fail({ mistake: 'same-token', expected, found: String(first.value), consequence });
    }
    await lock.judge(EXCLUSION);
  };

const together =
  (instances: readonly string[], afterExpiry: boolean) =>
  async (lab: TrialLab): Promise<void> => {
    const lock = new Lock(lab);
    if (afterExpiry) await lock.take('C', 100);
    await lab.sleep(200);
    await lab.finish(instances.map((instance) => lock.startAcquire(instance, HOUR_MS)));
    await lock.acquire('C', HOUR_MS);
    await lock.judge(EXCLUSION);
    const grant = lock.acquires.findLast(hasToken)!;
    await lab.finish(instances.map((instance) => lock.startRelease(instance, grant)));
    await lock.acquire('C', HOUR_MS);
    await lock.judge(EXCLUSION);
  };

const EXCLUSION = { shared: 'two-holders', stuck: 'stuck' };
const TIMING = { shared: 'bad-lifetime', stuck: 'bad-lifetime' };

export const spec: Spec = {
  exports: ['acquire', 'release'],
  trials: [
    {
      check: 'exclusive',
      async run(lab) {
        const lock = new Lock(lab);
        await lock.take('A', 5000);
        for (const instance of ['B', 'A']) {
          const refusal = await lock.acquire(instance, 5000);
          const tookMs = Math.round(refusal.endMs - refusal.startMs);
          if (tookMs > PROMPT_MS) {
            const consequence = {
              en: `a call waited ${tookMs} ms for a lock that was taken`,
              ko: `acquire가 ${tookMs} ms 동안 기다렸습니다.`,
            };
            const expected = { en: 'null at once', ko: '즉시 null' };
            lab.fail({ mistake: 'waits', expected, found: `${tookMs} ms`, consequence });
          }
          await lock.judge(EXCLUSION);
        }
        await new Lock(lab, 'invoice').take('B', 5000);
      },
    },
    {
      check: 'release',
      async run(lab) {
        const lock = new Lock(lab);
        for (const instance of ['A', 'B', 'C']) {
          const grant = await lock.take('A', HOUR_MS);
          await lock.release(instance, grant);
          await lock.release(instance, grant);
        }
        await lock.take('B', HOUR_MS);
      },
    },
    ...[1300, 2700, 200, 20, 100_450].map((ttlMs) => ({ check: 'expiry', seeds: 2, run: lifetime(ttlMs, TIMING) })),
    { check: 'exclusive', run: together(['A', 'B'], false) },
    { check: 'exclusive', run: together(['A', 'B'], true) },
    { check: 'expiry', kills: true, run: lifetime(1000, { shared: 'bad-lifetime', stuck: 'never-expires' }) },
    { check: 'expiry', stallsMs: [400, 5000], run: lifetime(1000, TIMING) },
    {
      check: 'release',
      async run(lab) {
        const lock = new Lock(lab);
        const consequence = {
          en: 'a release reported success for a token that was never given out',
          ko: '발급한 적 없는 토큰인데도 release가 성공했다고 답했습니다.',
        };
        const tryStrangers = async (): Promise<void> => {
          for (const token of ['not-a-token', '', 'null']) {
            const call = await lab.call('B', 'release', 'report', token);
            lab.expect(call, false, { mistake: 'frees-another', calls: lock.acquires, consequence });
          }
        };
        await lock.take('A', HOUR_MS);
        await tryStrangers();
        await lock.acquire('C', HOUR_MS);
        await lock.release('A', lock.acquires[0]);
        await lock.judge({ shared: 'frees-another', stuck: 'stuck' });
        await tryStrangers();
      },
    },
    {
      // Old tokens come back: after expiry, after a release, and after their instance has restarted.
      check: 'release',
      async run(lab) {
        const lock = new Lock(lab);
        const old = [await lock.take('A', 100)];
        await lab.sleep(200);
        await lock.release('A', old[0]);
        await lab.restart('A');
        for (const instance of ['B', 'A', 'A']) {
          const grant = await lock.take(instance, HOUR_MS);
          const twin = old.find(({ value }) => value === grant.value);
          if (twin !== undefined) {
            const consequence = {
              en: 'a token was given out twice, and its first holder can free the newer lock',
              ko: '같은 토큰이 두 번 발급되어, 이전 보유자가 새 보유자의 락을 풀 수 있습니다.',
            };
            const expected = { en: 'a new token', ko: '새로운 토큰' };
            lab.fail({
              mistake: 'same-token',
              expected,
              found: String(grant.value),
              consequence,
              calls: [twin, grant],
            });
          }
          for (const each of old) await lock.release(each.instance, each);
          await lock.acquire('C', HOUR_MS);
          await lock.release('C', grant);
          await lock.judge({ shared: 'frees-another', stuck: 'stuck' });
          old.push(grant);
          await lab.skip(48 * HOUR_MS);
        }
      },
    },
    {
      // The lock expires in the middle of its release, and B takes it.
      check: 'release',
      stallsMs: [2000],
      kills: true,
      async run(lab) {
        const lock = new Lock(lab);
        const grant = await lock.take('A', 1000);
        lab.disturb();
        const release = lock.startRelease('A', grant);
        await lab.untilInterrupted(release);
        lab.calm();
        if (release.state !== 'returned') await lab.sleep(1100);
        await lock.acquire('B', HOUR_MS);
        await lab.finish([release]);
        await lock.acquire('C', HOUR_MS);
        await lock.judge({ shared: 'release-race', stuck: 'never-expires' });
      },
    },
    { check: 'release', run: twins('B', 0) },
    { check: 'release', run: twins('A', 1) },
    { check: 'exclusive', run: together(['A', 'A', 'A'], false) },
    // B arrives in the middle of A's acquire, at once or after A's time would be up.
    ...[0, 1500].map((afterMs) => ({
      check: 'exclusive',
      stallsMs: [2000],
      async run(lab: TrialLab) {
        const lock = new Lock(lab);
        lab.disturb();
        const first = lock.startAcquire('A', 1000);
        await lab.untilInterrupted(first);
        lab.calm();
        await lab.finish([first, lock.startAcquire('B', HOUR_MS, afterMs)]);
        await lab.sleep(1100);
        await lock.acquire('C', HOUR_MS);
        await lock.judge(EXCLUSION);
      },
    })),
    {
      // One instance releases two locks at once, and one of them expires meanwhile.
      check: 'release',
      stallsMs: [2000],
      async run(lab) {
        const [long, short] = [new Lock(lab, 'invoice'), new Lock(lab)];
        const grants = [await long.take('A', HOUR_MS), await short.take('A', 1000)];
        lab.disturb();
        const releases = [long.startRelease('A', grants[0]), short.startRelease('A', grants[1])];
        await lab.sleep(1100);
        lab.calm();
        await short.acquire('B', HOUR_MS);
        await lab.finish(releases);
        for (const lock of [short, long]) {
          await lock.acquire('C', HOUR_MS);
          await lock.judge({ shared: 'release-race', stuck: 'stuck' });
        }
      },
    },
    {
      // Neither a refused call nor an earlier holder changes how long the lock lasts.
      check: 'expiry',
      async run(lab) {
        const lock = new Lock(lab);
        await lock.release('B', await lock.take('A', 300));
        await lock.take('B', 1000);
        for (const ttlMs of [1, 1, HOUR_MS, HOUR_MS, HOUR_MS, HOUR_MS]) {
          await lab.sleep(220);
          await lock.acquire('C', ttlMs);
        }
        await lock.judge(TIMING);
      },
    },
    {
      check: 'exclusive',
      seeds: 2,
      pausesMs: 1500,
      async run(lab) {
        const lock = new Lock(lab);
        const unreleased = (): Call[] => lock.acquires.filter((call) => hasToken(call) && !released.has(call));
        const released = new Set<Call>();
        lab.disturb();
        for (let round = 0; round < 16; round++) {
          lock.startAcquire(lab.random.pick(lab.instances), lab.random.pick([80, 200]), lab.random.below(3));
          for (const grant of unreleased().filter(() => lab.random.below(2) === 0)) {
            released.add(grant);
            lock.startRelease(lab.random.pick(lab.instances), grant);
          }
          await lab.sleep(lab.random.pick([0, 2, 60, 150]));
        }
        await lock.judge(EXCLUSION);
      },
    },
    {
      check: 'exclusive',
      async run(lab) {
        const first = new Lock(lab, 'first-name');
        const held: [Lock, Call][] = [[first, await first.take('A', HOUR_MS)]];
        for (const name of new Set([...(await lab.clashingIds('first-name')), ...lab.awkwardStrings])) {
          const lock = new Lock(lab, name);
          held.push([lock, await lock.acquire('A', HOUR_MS)]);
          await lock.judge({ shared: 'names-collide', stuck: 'names-collide' });
        }
        for (const [lock, grant] of held) {
          await lock.acquire('B', HOUR_MS);
          await lock.release('C', grant);
          await lock.judge({ shared: 'names-collide', stuck: 'names-collide' });
        }
      },
    },
  ],
};
