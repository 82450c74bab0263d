import type { Spec } from 'keydojo/spec';

export const spec: Spec = {
  exports: ['greet'],
  trials: [
    {
      check: 'by-name',
      async run(lab) {
        for (const [userId, name] of [
          ['7', 'Ada'],
          ['8', 'Bob'],
          ['7', `Kim${lab.random.below(1000)}`],
        ]) {
          await lab.redis('SET', `nickname:${userId}`, name);
          const call = await lab.call('A', 'greet', userId);
          if (String(call.value).includes('Promise'))
            lab.expect(call, `Hello, ${name}`, {
              mistake: 'no-await',
              consequence: {
                en: 'the greeting has a promise where the name should be',
                ko: '인사말에 이름 대신 Promise가 들어갔습니다.',
              },
            });
          lab.expect(call, `Hello, ${name}`, { mistake: 'wrong-greeting' });
        }
      },
    },
    {
      check: 'guest',
      async run(lab) {
        lab.expect(await lab.call('A', 'greet', '9'), 'Hello, guest', { mistake: 'no-guest' });
      },
    },
  ],
};
