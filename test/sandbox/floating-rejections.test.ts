import { expect, test } from 'vitest';
import { say, startLab } from '../lab/support.ts';
import { labWith, resultOf } from '../support/code.ts';

test.each([
  'async function g() {\nnull.x; } g();',
  'const g = async function named() { await redis.ping();\nnull.x; }; void g();',
  '[1].forEach(async n =>\nnull.x);',
  'const g = async <T>(n: T = (1)): Promise<void> => {\nnull.x; }; g().then(() => {});',
  '({ async g() {\nnull.x; } }).g();',
  'class A { static async #g() {\nnull.x; } static { A.#g(); } }',
  'const g = async () => {\nnull.x; }; const late = g(); await redis.ping(); await late.catch(() => {});',
])('an unhandled rejection ends the instance, as in Node: %j', async (floating) => {
  const lab = await labWith(`${floating} await redis.ping(); await redis.ping();`);
  await expect(lab.call('A', 'f')).rejects.toMatchObject({
    breakdown: { kind: 'throw', line: 3, text: expect.stringContaining('(unhandled rejection)') },
  });
});

test('handled rejections end nothing, and async functions mean what they did', async () => {
  const body = `
    const fail = async () => { throw 1; };
    const seen = [];
    try { await fail(); } catch { seen.push('await'); }
    fail().catch(() => seen.push('catch'));
    await (async () => fail())().finally(() => {}).catch(() => seen.push('returned'));
    await Promise.all([fail(), fail()]).catch(() => seen.push('all'));
    await Promise.race([1, fail()]);
    await Promise.allSettled([fail()]);
    class A { async n() { return 1; } }
    class B extends A { k = 2; async n() { return (await super.n()) + this.k + arguments[0]; } }
    async function* numbers() { yield 5; }
    for await (const n of numbers()) seen.push(n);
    const named = { async(n) { return n; } };
    const curried = async a=>async function (b) { return a + b; };
    await redis.ping();
    return [...seen, await new B().n(4), named.async(8), await (await curried(4))(5), 'async () => 1'];`;
  expect(await resultOf(body)).toEqual(['await', 'catch', 'returned', 'all', 5, 7, 8, 9, 'async () => 1']);
});

test(':call reports it too', async () => {
  const code = 'async function g() { throw new Error("lost"); }\nexport function f() { g(); }';
  const lab = await startLab({ app: { code, instances: 1, fixed: true } });
  expect(await say(lab, ':call f()')).toContain('lost (unhandled rejection)');
  lab.run.dispose();
});
