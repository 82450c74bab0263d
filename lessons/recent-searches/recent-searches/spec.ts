import type { Call, Spec, TrialLab } from 'keydojo/spec';

const FIFTY_YEARS_MS = 50 * 365 * 86_400_000;
const KEPT = 5;
const TERMS = ['zebra', 'mango', 'yacht', 'lemon', 'whale', 'kayak', 'violin', 'jacket'];

/** One user's calls, a millisecond apart, beside the list that they should give. */
class User {
  readonly calls: Call[] = [];
  latest: string[] = [];
  private readonly lab: TrialLab;
  private readonly id: string;

  constructor(lab: TrialLab, id: string) {
    this.lab = lab;
    this.id = id;
  }

  start(instance: string, term: string): Call {
    this.latest = [term, ...this.latest.filter((each) => each !== term)].slice(0, KEPT);
    const call = this.lab.start(instance, 'record', [this.id, term], { afterMs: 1 });
    this.calls.push(call);
    return call;
  }

  /** Each on the next instance. */
  async search(...terms: readonly string[]): Promise<void> {
    const { instances } = this.lab;
    for (const term of terms)
      await this.lab.finish([this.start(instances[this.calls.length % instances.length], term)]);
  }

  async expect(mistake: string, shownCalls = 3): Promise<void> {
    const { lab } = this;
    const read = lab.start(lab.instances[this.calls.length % lab.instances.length], 'recent', [this.id], {
      afterMs: 1,
    });
    await lab.finish([read]);
    lab.expect(read, this.latest, { mistake, calls: this.calls.slice(-shownCalls) });
  }

  async expectNoOlderTerm(): Promise<void> {
    const older = this.calls.map(({ args }) => String(args[1])).filter((term) => !this.latest.includes(term));
    for (const { key, texts } of await this.lab.contents()) {
      const stored = [key, ...texts].join('\n');
      const term = older.find((each) => disguises(each).some((text) => stored.includes(text)));
      if (term === undefined) continue;
      this.lab.fail({
        mistake: 'not-trimmed',
        expected: { en: `no "${term}" in Redis`, ko: `Redis에 "${term}" 없음` },
        found: { en: `"${term}" in ${key}`, ko: `${key}에 "${term}" 있음` },
        consequence: {
          en: `the key ${key} still holds "${term}", which is no longer among the latest five`,
          ko: `최근 5개에서 밀려난 검색어 "${term}" 값이 ${key} 키에 남아 있습니다.`,
        },
        calls: this.calls.slice(-1),
      });
    }
  }
}

/** A lower-case word as it is, in hex, and the start of its Base64. */
function disguises(term: string): string[] {
  const digits = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
  const inBase = (radix: number, width: number): string =>
    [...term].map((letter) => letter.charCodeAt(0).toString(radix).padStart(width, '0')).join('');
  const base64 = (inBase(2, 8).match(/.{6}/g) ?? []).map((bits) => digits[Number.parseInt(bits, 2)]).join('');
  return [term, inBase(16, 2), base64];
}

export const spec: Spec = {
  exports: ['record', 'recent'],
  trials: [
    {
      check: 'latest',
      async run(lab) {
        const user = new User(lab, 'ana');
        await user.expect('wrong-list');
        await user.search(TERMS[0]);
        await user.expect('wrong-list');
        for (const [index, term] of TERMS.slice(1).entries()) {
          await user.search(term);
          await user.expect(index + 1 < KEPT - 1 ? 'misordered' : 'bad-range');
        }
        await new User(lab, 'ben').expect('wrong-list');
      },
    },
    {
      check: 'again',
      async run(lab) {
        const user = new User(lab, 'ana');
        await user.search('zebra', 'mango', 'zebra');
        await user.expect('repeat');
        await user.search('yacht', 'lemon', 'whale');
        for (const term of ['whale', 'yacht', 'mango', 'kayak', 'zebra']) {
          await user.search(term);
          await user.expect('repeat');
        }
        await user.search(...Array(12).fill('zebra'));
        await user.expect('repeat');
      },
    },
    {
      check: 'trimmed',
      async run(lab) {
        const user = new User(lab, 'ana');
        for (const term of [...TERMS, 'zebra', 'violin', 'mango']) {
          await user.search(term);
          await user.expectNoOlderTerm();
        }
        await user.expect('bad-range');
        await user.search('yacht');
        await user.expectNoOlderTerm();
      },
    },
    {
      check: 'latest',
      stallsMs: [990],
      async run(lab) {
        const user = new User(lab, 'ana');
        await user.search(...TERMS.slice(0, KEPT));
        lab.disturb();
        await user.search('kayak');
        lab.calm();
        await user.search('mango');
        await user.expect('misordered');
      },
    },
    {
      // Different users do overlap, on one instance too.
      check: 'latest',
      seeds: 2,
      pausesMs: 300,
      async run(lab) {
        const users = ['ana', 'ben', 'cho'].map((id) => new User(lab, id));
        lab.disturb();
        for (let round = 0; round < 14; round++)
          await lab.finish(users.map((user) => user.start(lab.random.pick(['A', 'A', 'B']), lab.random.pick(TERMS))));
        lab.calm();
        for (const user of users) await user.expect('misordered');
      },
    },
    {
      // Long enough for a counter to gain a digit or two.
      check: 'latest',
      async run(lab) {
        const user = new User(lab, 'ana');
        for (let count = 0; count < 110; count++) {
          await user.search(lab.random.pick(TERMS));
          await user.expect('misordered');
        }
      },
    },
    {
      check: 'any-text',
      async run(lab) {
        const user = new User(lab, 'ana');
        for (const term of lab.awkwardStrings) {
          await user.search(term);
          await user.expect('mangled', 2);
        }
      },
    },
    {
      check: 'any-text',
      async run(lab) {
        const first = new User(lab, 'first-user');
        await first.search('zebra', 'b:c');
        const ids = new Set([...(await lab.clashingIds('first-user')), ...lab.awkwardStrings, 'first-user:b']);
        const users = [...ids].map((id) => new User(lab, id));
        for (const [index, user] of users.entries()) await user.search(`term${index}`, 'c');
        await first.search('mango');
        for (const user of [first, ...users]) await user.expect('mangled');
      },
    },
    {
      check: 'for-good',
      async run(lab) {
        const user = new User(lab, 'ana');
        await user.search('mango', 'zebra');
        lab.note({ en: 'Fifty years pass', ko: '50년이 지납니다' });
        await lab.skip(FIFTY_YEARS_MS);
        await user.expect('forgotten');
        await user.search('lemon', 'mango');
        await user.expect('forgotten', 4);
      },
    },
  ],
};
