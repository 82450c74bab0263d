import type { Spec, TrialLab } from 'keydojo/spec';

async function expectSlots(lab: TrialLab, keys: readonly string[], mistake: string): Promise<void> {
  for (const key of keys) {
    const slot = Number(await lab.redisAt(7001, 'CLUSTER', 'KEYSLOT', key));
    const call = await lab.call('A', 'slotOf', key);
    // `lab.commands` leaves CLUSTER out, but computing takes no time on the lab's clock and asking does.
    if (call.endMs - call.startMs >= 0.5) {
      lab.fail({
        mistake: 'asked',
        expected: { en: 'an answer at once', ko: '즉시 반환' },
        found: `${(call.endMs - call.startMs).toFixed(1)} ms`,
        consequence: { en: 'the call waited for its slot', ko: '슬롯을 구하느라 호출이 기다렸습니다.' },
        calls: [call],
      });
    }
    lab.expect(call, slot, { mistake, calls: [call] });
  }
}

export const spec: Spec = {
  exports: ['slotOf'],
  trials: [
    {
      check: 'plain',
      run: (lab) =>
        expectSlots(lab, ['user:3', '123456789', 'User:3', ' a b ', '', `order:${lab.random.hex(40)}`], 'wrong-slot'),
    },
    { check: 'bytes', run: (lab) => expectSlots(lab, ['장바구니:7', 'café', 'like:👍'], 'not-bytes') },
    {
      check: 'tags',
      async run(lab) {
        await expectSlots(lab, ['cart:{42}', '{7}:points', `a:{${lab.random.hex(8)}}:b`], 'no-tag');
        await expectSlots(lab, ['장바구니:{서울}:7'], 'not-bytes');
        await expectSlots(
          lab,
          ['{a}{b}', '{}:a', '{}{b}', 'a{b', 'ab}c', 'a}{b}', '{{a}}', '{ }', '{a\nb}'],
          'tag-edges',
        );
      },
    },
  ],
};
