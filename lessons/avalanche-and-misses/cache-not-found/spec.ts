import type { Call, Spec, TrialLab } from 'keydojo/spec';

const IDS = Array.from({ length: 50 }, (_, index) => index + 1);

const rowOf = (lab: TrialLab, id: number): unknown =>
  lab.sql('SELECT id, name, price FROM products WHERE id = ?', [id])[0] ?? null;

/** Reads the products at once, and gives how many queries that took. */
async function read(lab: TrialLab, instance: string, ids: readonly number[], mistake: string): Promise<number> {
  const known = lab.queries.length;
  const calls = ids.map((id) => lab.start(instance, 'getProduct', [id]));
  await lab.finish(calls);
  for (const call of calls) lab.expect(call, rowOf(lab, Number(call.args[0])), { mistake, calls: [] });
  return lab.queries.length - known;
}

export const spec: Spec = {
  exports: ['getProduct'],
  trials: [
    {
      check: 'not-found',
      async run(lab) {
        const calls: Call[] = [];
        for (const instance of lab.instances) {
          const call = await lab.call(instance, 'getProduct', 904);
          lab.expect(call, null, { mistake: 'wrong-row', calls });
          calls.push(call);
          if (lab.queries.length > 1)
            lab.fail({
              mistake: 'miss-not-cached',
              expected: { en: 'one query', ko: '쿼리 1건' },
              found: { en: `${lab.queries.length} queries`, ko: `쿼리 ${lab.queries.length}건` },
              consequence: {
                en: 'the database was asked again for a product that it does not have',
                ko: '없는 상품을 DB에 또 물었습니다.',
              },
              calls,
            });
          await lab.sleep(4900);
        }
      },
    },
    {
      check: 'appears',
      async run(lab) {
        const first = await lab.call('A', 'getProduct', 904);
        lab.sql("INSERT INTO products VALUES (904, 'Lamp', 25000)");
        lab.note({ en: 'Product 904 is added, and 31 s pass', ko: '904번 상품이 추가되고 31초가 지납니다' });
        for (let count = 0; count < 6; count++) {
          await lab.sleep(5000);
          await lab.call('B', 'getProduct', 904);
        }
        await lab.sleep(1000);
        lab.expect(await lab.call('B', 'getProduct', 904), rowOf(lab, 904), { mistake: 'hidden', calls: [first] });
      },
    },
    {
      check: 'lifetime',
      async run(lab) {
        await read(lab, 'A', IDS, 'wrong-row');
        await lab.skip(299_000);
        const early = await read(lab, 'B', IDS, 'wrong-row');
        if (early > 0)
          lab.fail({
            mistake: 'lifetime',
            expected: { en: 'no query for five minutes', ko: '5분 동안 쿼리 없음' },
            found: { en: `${early} queries`, ko: `쿼리 ${early}건` },
            consequence: {
              en: `${early} of 50 products were read again within five minutes`,
              ko: `상품 50개 중 ${early}개를 5분 안에 DB에서 다시 읽었습니다.`,
            },
            calls: [],
          });
        lab.sql('UPDATE products SET price = price + 500');
        await lab.skip(63_000);
        await read(lab, 'C', IDS, 'lifetime');
      },
    },
    {
      check: 'spread',
      async run(lab) {
        await read(lab, 'A', IDS, 'wrong-row');
        await lab.skip(295_000);
        for (let round = 0; round < 7; round++) {
          await lab.skip(10_000);
          const count = await read(lab, 'B', IDS, 'wrong-row');
          if (count > 25)
            lab.fail({
              mistake: 'together',
              expected: { en: 'at most 25 expiries in 10 s', ko: '10초 동안 만료 25개 이하' },
              found: `${count}`,
              consequence: {
                en: `${count} of 50 products that were cached together expired within 10 s`,
                ko: `함께 캐시된 상품 50개 중 ${count}개가 10초 안에 만료되었습니다.`,
              },
              calls: [],
            });
        }
      },
    },
  ],
};
