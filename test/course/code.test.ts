import { describe, expect, it } from 'vitest';
import { linkSpec } from '../../src/course/authoring/link-spec.ts';
import { clashingIds } from '../../src/course/code/inputs.ts';
import type { TrialLab } from '../../src/course/code/spec.ts';
import { storyLines } from '../../src/course/code/story-lines.ts';
import { gradeWith, moduleWith } from '../support/code.ts';

const RACY = moduleWith(`const n = Number(await redis.get('n'));\nawait redis.set('n', n + 1);`);

/** Two increments that overlap only if the first is held up. */
const twoIncrements = async (lab: TrialLab) => {
  lab.disturb();
  await lab.finish([lab.start('A', 'f', []), lab.start('B', 'f', [], { afterMs: 5 })]);
  if (Number(await lab.redis('GET', 'n')) >= 2) return;
  const consequence = { en: 'one was lost', ko: '하나가 사라졌습니다.' };
  lab.fail({ mistake: 'lost', expected: '2', found: '1', consequence, race: true });
};

describe('the search for a failing schedule', () => {
  it('finds a race only by interrupting, and tells it with lines', async () => {
    expect((await gradeWith([{ run: twoIncrements }], RACY)).passed).toBe(true);
    const { story } = await gradeWith([{ stallsMs: [100], run: twoIncrements }], RACY);
    expect(story?.sentence.en).toBe('A read n before B changed it, then acted on what it had read, so one was lost.');
    const blamed = story!.events.flatMap((event) =>
      'blamed' in event ? [[event.instance, event.text, event.line]] : [],
    );
    expect(blamed).toEqual([
      ['A', 'GET n', 2],
      ['B', 'SET n 1', 3],
      ['A', 'SET n 1', 3],
    ]);
    expect(storyLines(story!, 'ko').at(-1)).toMatch(/그래서 하나가 사라졌습니다\.$/);
  });

  it('passes an atomic answer under every schedule', async () => {
    const trial = { stallsMs: [100], pausesMs: 500, run: twoIncrements };
    expect((await gradeWith([trial], moduleWith(`await redis.incr('n');`))).passed).toBe(true);
  });

  it('keeps only the random pauses that the failure needs, and gives the same verdict every time', async () => {
    const grade = () => gradeWith([{ pausesMs: 500, run: twoIncrements }], RACY);
    const verdict = await grade();
    expect(verdict.story?.events.filter(({ kind }) => kind === 'stall')).toHaveLength(1);
    expect(await grade()).toEqual(verdict);
  });

  it('kills an instance in the middle of a pipeline', async () => {
    const run = async (lab: TrialLab) => {
      lab.disturb();
      await lab.call('A', 'f');
      if ((await lab.redis('TTL', 'k')) === '-1') lab.fail({ mistake: 'no-ttl', expected: 'a TTL', found: 'none' });
    };
    const source = moduleWith(`await redis.pipeline().set('k', 1).expire('k', 9).exec();`);
    expect((await gradeWith([{ kills: true, run }], source)).story?.sentence.en).toMatch(
      /^A died right after its SET k,/,
    );
  });

  it('blames neither a stall, a restart nor an overlap that made no difference', async () => {
    const run = async (lab: TrialLab) => {
      await lab.call('A', 'f');
      await lab.restart('A');
      lab.stallAfter('A', 1, 100);
      await lab.finish([lab.start('A', 'f', []), lab.start('B', 'f', [])]);
      lab.fail({ mistake: 'other', expected: '1', found: '2' });
    };
    expect((await gradeWith([{ run }], RACY)).story?.sentence.en).toBe('The result was 2 instead of 1.');
  });
});

describe('a restart', () => {
  it('is told in the story, and loses the calls of an instance that was stalled', async () => {
    const run = async (lab: TrialLab) => {
      lab.stallAfter('A', 1, 5000);
      const call = lab.start('A', 'f', []);
      await lab.sleep(100);
      await lab.restart('A');
      lab.fail({ mistake: call.state, expected: '1', found: '2' });
    };
    const { mistake, story } = await gradeWith([{ run }], RACY);
    expect(mistake).toBe('lost');
    expect(storyLines(story!, 'en').join()).toMatch(/A dies.*A starts afresh/);
  });
});

describe('the imports of a spec', () => {
  const link = (source: string, files: Record<string, string> = {}) => {
    const problems: string[] = [];
    const code = linkSpec(
      'a/b/spec.ts',
      source,
      (path) => files[path],
      ({ file, line }, text) => problems.push(`${file}:${line} ${text}`),
    );
    return { code, problems };
  };

  it('are found from the file that names them', () => {
    const { code, problems } = link(`import { n } from '../../c/shared.ts'; export const spec = n + 1;`, {
      'c/shared.ts': `import { m } from './more.ts'; export const n = m * 2; // the end`,
      'c/more.ts': 'export const m: number = 3;',
    });
    const exports = {};
    new Function('exports', code)(exports);
    expect([exports, problems]).toEqual([{ spec: 7 }, []]);
  });

  it.each([
    ['node:fs', 'write "import type" for types, or import a .ts file by its relative path'],
    ['./none.ts', 'the course has no such file'],
    ['../../../a/b/spec.ts', 'the course has no such file'],
    ['./spec.ts', 'the imports form a circle'],
  ])('cannot include %s', (name, reason) => {
    const { problems } = link(`\nimport { n } from '${name}'; n();`, { 'a/b/spec.ts': '' });
    expect(problems).toEqual([`a/b/spec.ts:2 cannot import "${name}": ${reason}`]);
  });
});

describe('ids that would share a key', () => {
  it.each([
    [['likes:7', 'likes:7:count'], ['7:count']],
    [['lock:7', 'lock:counter'], ['counter']],
    [['c:7:users', 'c:7:count', 'total'], []],
  ])('are found among %j', (keys, ids) => expect(clashingIds('7', keys)).toEqual(ids));
});
