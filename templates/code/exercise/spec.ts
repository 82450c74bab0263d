import type { Spec } from 'keydojo/spec';

export const spec: Spec = {
  exports: ['countAttempt'],
  trials: [
    {
      check: 'counts',
      async run(lab) {
        lab.expect(await lab.call('A', 'countAttempt', 'user:1'), 1, { mistake: 'miscounted' });
        lab.expect(await lab.call('B', 'countAttempt', 'user:1'), 2, { mistake: 'miscounted' });
        lab.expect(await lab.call('A', 'countAttempt', 'user:2'), 1, { mistake: 'miscounted' });
      },
    },
    {
      check: 'together',
      // The trial is run once for each step of A, which stalls there while B makes its call.
      stallsMs: [500],
      async run(lab) {
        lab.disturb();
        const first = lab.start('A', 'countAttempt', ['user:1']);
        await lab.untilInterrupted(first);
        lab.calm();
        await lab.call('B', 'countAttempt', 'user:1');
        await lab.finish([first]);
        lab.expect(await lab.call('B', 'countAttempt', 'user:1'), 3, { mistake: 'lost', race: true });
      },
    },
  ],
};
