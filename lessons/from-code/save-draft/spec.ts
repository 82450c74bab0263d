import type { Spec } from 'keydojo/spec';

const MINUTE_MS = 60_000;
const FIRST = { title: 'Hi', words: 120 };
const SECOND = { title: '안녕, "Redis"', words: 0 };

export const spec: Spec = {
  exports: ['saveDraft', 'loadDraft'],
  trials: [
    {
      check: 'same-draft',
      async run(lab) {
        const consequence = {
          en: 'the draft did not come back as it was saved',
          ko: '글이 저장한 그대로 돌아오지 않았습니다.',
        };
        for (const draft of [FIRST, SECOND]) {
          await lab.call('A', 'saveDraft', '7', draft);
          lab.expect(await lab.call('B', 'loadDraft', '7'), draft, { mistake: 'changed', consequence });
        }
        lab.expect(await lab.call('B', 'loadDraft', '8'), null, { mistake: 'changed' });
      },
    },
    {
      check: 'one-hour',
      async run(lab) {
        for (const draft of [FIRST, SECOND]) {
          await lab.call('A', 'saveDraft', '7', draft);
          lab.note({ en: '59 minutes pass', ko: '59분이 지납니다' });
          await lab.skip(59 * MINUTE_MS);
          lab.expect(await lab.call('B', 'loadDraft', '7'), draft, { mistake: 'too-short' });
        }
        lab.note({ en: 'Two more minutes pass', ko: '2분이 더 지납니다' });
        await lab.skip(2 * MINUTE_MS);
        lab.expect(await lab.call('B', 'loadDraft', '7'), null, { mistake: 'too-long' });
      },
    },
    {
      check: 'crash',
      kills: true,
      async run(lab) {
        lab.disturb();
        await lab.call('A', 'saveDraft', '7', FIRST);
        lab.calm();
        lab.note({ en: '61 minutes pass', ko: '61분이 지납니다' });
        await lab.skip(61 * MINUTE_MS);
        lab.expect(await lab.call('B', 'loadDraft', '7'), null, {
          mistake: 'no-expiry',
          consequence: { en: 'the draft outlived its hour', ko: '한 시간이 지나도 글이 남았습니다.' },
        });
      },
    },
  ],
};
