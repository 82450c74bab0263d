import { describe, expect, it } from 'vitest';
import { gradeWith, moduleWith } from '../support/code.ts';

const grade = (source: string) =>
  gradeWith([{ run: async (lab) => lab.expect(await lab.call('A', 'f'), 'right', { mistake: 'wrong' }) }], source);

describe('code that breaks down', () => {
  it.each<[string, string, string, number | undefined]>([
    ['a syntax error', '\nconst = 1;', 'syntax', 3],
    ['a name declared twice', 'let a;\nlet a;', 'syntax', 3],
    ['a throw', '\nnull.x;', 'throw', 3],
    ['a throw of null', 'throw null;', 'throw', undefined],
    [
      'a rejection in an async timer',
      `setTimeout(async () => {\nnull.x; });\nawait redis.blpop('q', 1); return 'right';`,
      'throw',
      3,
    ],
    ['an error from Redis', `await redis.set('a', 'x');\nawait redis.incr('a');`, 'throw', 3],
    ['an error from SQL', `\nawait db.query('NOPE');`, 'throw', 3],
    ['a throw in a timer', 'await new Promise(() => setTimeout(() => {\nnull.x; }));', 'throw', 3],
    [
      'a floating command that fails',
      `\nredis.call('NOPE').then(() => {});\nawait redis.ping(); return 'right';`,
      'throw',
      3,
    ],
    ['a floating query that fails', `\ndb.query('NOPE');\nawait db.query('SELECT 1'); return 'right';`, 'throw', 3],
    ['a promise that never settles', 'await new Promise(() => {});', 'hang', undefined],
    ['a wait that nothing ends', `\nawait redis.blpop('q', 0);`, 'hang', 3],
    ['an endless loop', 'let n = 0, sum = 0;\nwhile (n < 10) sum += n;', 'endless-loop', 3],
    ['one that catches everything', 'for (;;) try { for (;;) {} } catch {}', 'endless-loop', 2],
    ['one that awaits nothing real', 'for (;;) await null;', 'endless-loop', undefined],
    ['a pathological regular expression', `/^(a+)+$/.test('a'.repeat(60) + 'b');`, 'endless-loop', 2],
    ['runaway memory', 'const all = []; for (;;) all.push(new Uint8Array(1e6));', 'memory', undefined],
    [
      'memory that runs out in small pieces',
      'let all; for (;;) { all = [all, Array(200).fill(0)]; }',
      'memory',
      undefined,
    ],
    ['endless recursion', 'const g = () => g() + 1; g();', 'stack', 2],
    ['a flood of commands', `\nfor (;;) await redis.get('a');`, 'flood', 3],
  ])('reports %s', async (_, body, kind, line) => {
    const { passed, breakdown } = await grade(moduleWith(body));
    expect({ passed, ...breakdown }).toMatchObject({ passed: false, kind, ...(line && { line }) });
  });

  it('gives the line of an endless loop in a function that is not async', async () => {
    const { breakdown } = await grade('export function f() {\nlet n = 0;\nwhile (n < 1) n *= 2;\n}');
    expect(breakdown).toMatchObject({ kind: 'endless-loop', line: 3 });
  });

  it('names a missing export', async () => {
    expect((await grade('export const g = 1;')).breakdown?.message.en).toContain('a function named f');
  });

  it('says what can be imported', async () => {
    const { breakdown } = await grade(`import fs from 'node:fs';\nexport const f = fs;`);
    expect(breakdown).toMatchObject({ line: 1, message: { en: expect.stringContaining("Cannot import 'node:fs'") } });
  });

  it.each([
    'Array.prototype.toJSON = () => null',
    'Array.prototype.toJSON = () => undefined',
    `Array.prototype.toJSON = () => Object.assign(['query', {}, 0], { toJSON: undefined })`,
    `Object.prototype.toJSON = () => 'right'`,
    `JSON.stringify = JSON.parse = () => 'right'`,
    `Array.prototype.join = () => '["returned",1,"right"]'`,
    'Promise.prototype.then = Function.prototype.call = Function.prototype.apply = null',
  ])('fails, and leaves the grader whole, after %s', async (tampering) => {
    expect((await grade(moduleWith(`${tampering}; return 'wrong';`))).passed).toBe(false);
    expect((await grade(moduleWith(`return 'right';`))).passed).toBe(true);
  });
});
