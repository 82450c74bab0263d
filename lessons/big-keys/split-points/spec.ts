import type { Spec, TrialLab } from 'keydojo/spec';

const USERS = 600;
const MAX_KEYS = 30;
const MAX_FIELDS = 100;

async function expectPoints(lab: TrialLab, userId: number, points: number | null): Promise<void> {
  lab.expect(await lab.call('B', 'getPoints', userId), points, { mistake: 'wrong-points', calls: [] });
}

async function expectBuckets(lab: TrialLab): Promise<void> {
  const keys = await lab.contents();
  if (keys.length > MAX_KEYS) {
    lab.fail({
      mistake: 'too-many',
      expected: `DBSIZE ≤ ${MAX_KEYS}`,
      found: `DBSIZE → ${keys.length}`,
      consequence: {
        en: `${USERS} users take ${keys.length} keys`,
        ko: `사용자 ${USERS}명이 키 ${keys.length}개를 차지합니다.`,
      },
      calls: [],
    });
  }
  for (const { key, type, texts } of keys) {
    if (type !== 'hash') lab.fail({ mistake: 'not-hashes', expected: 'hash', found: `${key}: ${type}`, calls: [] });
    const fields = texts.length / 2;
    if (fields <= MAX_FIELDS) continue;
    lab.fail({
      mistake: 'too-big',
      expected: `HLEN ${key} ≤ ${MAX_FIELDS}`,
      found: `HLEN ${key} → ${fields}`,
      consequence: { en: `${key} has grown to ${fields} fields`, ko: `${key}의 필드가 ${fields}개까지 늘었습니다.` },
      calls: [],
    });
  }
}

export const spec: Spec = {
  exports: ['setPoints', 'getPoints'],
  trials: [
    {
      check: 'round-trip',
      async run(lab) {
        await expectPoints(lab, 7, null);
        for (const points of [120, 0]) {
          await lab.call('A', 'setPoints', 7, points);
          await expectPoints(lab, 7, points);
        }
        for (const stranger of [8, 107, 1007, 1_000_007]) await expectPoints(lab, stranger, null);
      },
    },
    {
      check: 'buckets',
      async run(lab) {
        const first = 40_000 + lab.random.below(1000);
        const ids = Array.from({ length: USERS }, (_, index) => first + index);
        await lab.finish(ids.map((id, index) => lab.start('A', 'setPoints', [id, index], { afterMs: index * 5 })));
        await expectBuckets(lab);
        for (let index = 0; index < USERS; index += 23) await expectPoints(lab, first + index, index);
      },
    },
  ],
};
