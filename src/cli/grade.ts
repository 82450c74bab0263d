import { readFileSync, statSync } from 'node:fs';
import type { Language } from '../catalog/localized.ts';
import { plainText } from '../course/authoring/markdown.ts';
import { storyLines } from '../course/code/story-lines.ts';
import type { Verdict } from '../course/grading/verdict.ts';
import type { Step } from '../course/lesson.ts';
import { harmless } from '../repl/harmless.ts';
import { GraderProcess, type GradingLimits } from '../workshop/grader-process.ts';
import { describeProblems, readCourse } from './course-folder.ts';
import { BUILT_IN_COURSE } from './paths.ts';
import { UsageError } from './usage-error.ts';

const MAX_ANSWER_BYTES = 1024 * 1024;

const WORDS = {
  en: { passed: 'Passed', failed: 'Not passed', expected: 'expected', found: 'found', line: 'Line' },
  ko: { passed: '통과', failed: '통과하지 못했습니다', expected: '기대', found: '실제', line: '줄' },
};

export interface GradeOptions extends GradingLimits {
  readonly json?: boolean;
  readonly course?: string;
  readonly seed?: number;
  readonly lang: Language;
}

/** Gives the exit code: 0 passed, 1 not passed, 2 could not be graded. */
export async function grade(exerciseId: string, file: string, options: GradeOptions): Promise<number> {
  const { json, course, seed, lang } = options;
  const grader = new GraderProcess(options);
  try {
    const step = findStep(course ?? BUILT_IN_COURSE, exerciseId, lang);
    const grading = await grader.grade(step.exercise, { answer: readAnswer(file), seed });
    if ('ungradable' in grading) throw new UsageError(grading.message);
    const report = reportOf(step, grading.verdict, lang);
    console.log(json ? JSON.stringify(report, null, 2) : harmless(asText(report, lang)));
    return report.passed ? 0 : 1;
  } catch (error) {
    const { message } = error as Error;
    if (json) console.log(JSON.stringify({ exercise: exerciseId, error: message }, null, 2));
    else console.error(harmless(`keydojo: could not grade: ${message}`));
    return 2;
  } finally {
    grader.stop();
  }
}

function findStep(folder: string, exerciseId: string, language: Language): Step {
  // A problem in another lesson is no reason to refuse this one.
  const { course, problems } = readCourse(folder);
  const lessons = course?.lessons ?? [];
  const id = exerciseId.toLowerCase();
  const step = lessons.flatMap(({ editions }) => editions[language].steps).find(({ exercise }) => exercise.id === id);
  if (step !== undefined) return step;
  if (problems.length > 0) throw new UsageError(describeProblems(folder, problems));
  const lesson = lessons.find(({ entry }) => entry.id === id);
  if (lesson !== undefined)
    throw new UsageError(`"${id}" is a lesson; its exercises are: ${lesson.entry.exercises.join(', ')}`);
  throw new UsageError(`there is no exercise "${exerciseId}"; give a lesson's id to see its exercises`);
}

function readAnswer(file: string): string {
  if (statSync(file).size > MAX_ANSWER_BYTES) throw new UsageError(`${file} is larger than 1 MB`);
  const text = readFileSync(file, 'utf8');
  if (/[\0\uFFFD]/.test(text)) throw new UsageError(`${file} is not UTF-8 text; save it as UTF-8`);
  return text;
}

interface GradeReport {
  readonly exercise: string;
  readonly passed: boolean;
  readonly checks: readonly { id: string; label: string; passed: boolean; expected: string; found: string }[];
  readonly mistake: string | undefined;
  readonly message: string | undefined;
  /** For code: where it broke down, and the simplest run that went wrong. */
  readonly line: number | undefined;
  readonly run: readonly string[] | undefined;
}

function reportOf(
  { exercise, text }: Step,
  { passed, checks, mistake, wrongOptions, breakdown, story }: Verdict,
  language: Language,
): GradeReport {
  const advice = [
    mistake === undefined ? '' : text.mistakes[mistake],
    ...wrongOptions.map((id) => text.reasons[id]),
  ].filter(Boolean);
  return {
    exercise: exercise.id,
    passed,
    checks: checks.map(({ id, holds, expected, found }) => ({
      id,
      label: text.checks[id] === undefined ? text.title : plainText(text.checks[id]),
      passed: holds,
      expected: expected[language],
      found: found[language],
    })),
    mistake,
    message: breakdown?.message[language] ?? (advice.length > 0 ? plainText(advice.join('\n')) : undefined),
    line: breakdown?.line,
    run: story && storyLines(story, language),
  };
}

function asText({ exercise, passed, checks, message, line, run }: GradeReport, language: Language): string {
  const words = WORDS[language];
  const lines = checks.map(({ label, passed, expected, found }) => {
    if (passed) return `  ✓ ${label}`;
    // After a breakdown, the checks that follow were never tried.
    if (expected === '') return `  - ${label} (${found})`;
    return `  ✗ ${label}\n      ${words.expected}: ${expected}\n      ${words.found}: ${found}`;
  });
  return [
    `${passed ? words.passed : words.failed}: ${exercise}`,
    ...lines,
    ...(run ? ['', ...run] : []),
    ...(message ? ['', line ? `${words.line} ${line}: ${message}` : message] : []),
  ].join('\n');
}
