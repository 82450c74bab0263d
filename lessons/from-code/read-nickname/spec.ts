import type { Spec } from 'keydojo/spec';

export const spec: Spec = {
  exports: ['setNickname', 'getNickname'],
  trials: [
    {
      check: 'read-back',
      async run(lab) {
        await lab.call('A', 'setNickname', '7', 'Ada');
        lab.expect(await lab.call('B', 'getNickname', '7'), 'Ada', {
          mistake: 'not-read',
          consequence: {
            en: 'B did not give the nickname that A had stored',
            ko: 'A가 저장한 닉네임을 B가 반환하지 못했습니다.',
          },
        });
      },
    },
    {
      check: 'current',
      async run(lab) {
        for (const name of ['Ada', `Kim${lab.random.below(1000)}`]) {
          await lab.call('A', 'setNickname', '7', name);
          await lab.call('A', 'setNickname', '8', 'Bob');
          lab.expect(await lab.call('B', 'getNickname', '7'), name, { mistake: 'out-of-date' });
          lab.expect(await lab.call('B', 'getNickname', '8'), 'Bob', { mistake: 'out-of-date' });
        }
      },
    },
    {
      check: 'current',
      async run(lab) {
        lab.expect(await lab.call('C', 'getNickname', '9'), null, { mistake: 'not-null' });
      },
    },
  ],
};
