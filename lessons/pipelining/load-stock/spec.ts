import type { Spec } from 'keydojo/spec';

const LIMIT_MS = 10;

export const spec: Spec = {
  exports: ['getStock'],
  trials: [
    {
      check: 'right-stock',
      async run(lab) {
        for (const stock of [41, 1 + lab.random.below(40)]) {
          await lab.redis('HSET', 'product:7', 'stock', stock);
          const call = await lab.call('A', 'getStock', ['7', '2', '999', '7']);
          lab.expect(call, [stock, 2, 0, stock], { mistake: 'wrong-stock' });
        }
        lab.expect(await lab.call('A', 'getStock', []), [], { mistake: 'wrong-stock' });
      },
    },
    // A dozen are enough to be too slow, and make a shorter diagram.
    ...[12, 100].map((count): Spec['trials'][number] => ({
      check: 'fast',
      async run(lab) {
        const stock = Array.from({ length: count }, (_, index) => count - index);
        const call = await lab.call('A', 'getStock', stock.map(String));
        lab.expect(call, stock, { mistake: 'wrong-stock' });
        const tookMs = call.endMs - call.startMs;
        if (tookMs <= LIMIT_MS) return;
        lab.fail({
          mistake: 'one-by-one',
          expected: { en: `at most ${LIMIT_MS} ms`, ko: `${LIMIT_MS} ms 이하` },
          found: `${tookMs.toFixed(1)} ms`,
          consequence: {
            en: `${count} products took ${tookMs.toFixed(1)} ms`,
            ko: `상품 ${count}개에 ${tookMs.toFixed(1)} ms가 걸렸습니다.`,
          },
        });
      },
    })),
    {
      check: 'errors',
      async run(lab) {
        await lab.redis('SET', 'product:2', 'not a hash');
        const call = lab.start('A', 'getStock', [['1', '2', '3']], { mayThrow: true });
        await lab.finish([call]);
        if (call.state === 'threw') return;
        lab.fail({
          mistake: 'swallowed',
          expected: { en: 'an exception', ko: '예외' },
          found: JSON.stringify(call.value),
          consequence: { en: 'the WRONGTYPE error went unnoticed', ko: 'WRONGTYPE 오류가 묻혔습니다.' },
        });
      },
    },
  ],
};
