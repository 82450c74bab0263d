import { expect, test } from 'vitest';
import { readCourse } from '../../src/cli/course-folder.ts';
import { BUILT_IN_COURSE } from '../../src/cli/paths.ts';
import { formatProblem } from '../../src/course/authoring/problems.ts';
import { checkLesson, Tally } from '../../src/course/checking/check.ts';

/** Vitest gives a file to one worker, so two files take every other lesson. */
export function testLessons(parity: 0 | 1) {
  const { course, problems } = readCourse(BUILT_IN_COURSE);

  test('the course compiles', () => {
    expect(problems.map(formatProblem)).toEqual([]);
  });

  for (const lesson of course?.lessons.filter((_, index) => index % 2 === parity) ?? []) {
    test(`every transcript and answer of ${lesson.entry.id} behaves as written`, async () => {
      expect((await checkLesson(lesson, new Tally())).map(formatProblem)).toEqual([]);
    });
  }
}
