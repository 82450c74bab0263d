import * as v from 'valibot';
import { MAX_CLOCK_MS } from '../../lab/duration.ts';

const upTo = (max: number) => v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(max));
const Id = v.pipe(v.string(), v.nonEmpty(), v.maxLength(200));
const Count = upTo(Number.MAX_SAFE_INTEGER);
// The year 2200: with a century on the lab's clock, every time is still exact.
const UnixMs = upTo(7_258_118_400_000);
const ClockMs = upTo(2 * MAX_CLOCK_MS);

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

/** What sets one playground apart from another. It has no place for inputs that would run unseen. */
export const OriginSchema = v.object({
  seed: upTo(2 ** 32 - 1),
  epochMs: UnixMs,
  timeZone: v.pipe(v.string(), v.check(isTimeZone)),
});

export const LogSchema = v.pipe(
  v.object({
    inputs: v.pipe(v.array(v.object({ atMs: ClockMs, line: v.string() })), v.readonly()),
    endMs: ClockMs,
  }),
  v.readonly(),
);

/** What a learner has achieved in one exercise. It only ever grows. */
export const MarkSchema = v.object({
  exercise: Id,
  visitedAtMs: UnixMs,
  hintsShown: Count,
  solutionViewed: v.boolean(),
  pass: v.optional(v.object({ atMs: UnixMs, answer: v.string(), seed: v.optional(OriginSchema.entries.seed) })),
});

/** One saved state of the work in an exercise or the playground. Each change is saved under a new id. */
export const DraftSchema = v.object({
  id: Id,
  place: Id,
  savedAtMs: UnixMs,
  engineVersion: Count,
  lessonVersion: v.string(),
  /** The playground's, or the variation of a drill. Any other exercise brings its own scenario. */
  origin: v.optional(OriginSchema),
  log: LogSchema,
  answer: v.string(),
  /** Set before a replay and cleared after it, so it is found set only if the replay never finished. */
  unfinished: v.boolean(),
});

export type Origin = v.InferOutput<typeof OriginSchema>;
export type Mark = v.InferOutput<typeof MarkSchema>;
export type Draft = v.InferOutput<typeof DraftSchema>;

export interface Records {
  readonly marks: readonly Mark[];
  readonly drafts: readonly Draft[];
}

/** The same in either order, so tabs and imports can never take anything away. The earlier pass stands. */
export function mergeMarks(a: Mark | undefined, b: Mark): Mark {
  if (a === undefined) return b;
  return {
    exercise: a.exercise,
    visitedAtMs: Math.max(a.visitedAtMs, b.visitedAtMs),
    hintsShown: Math.max(a.hintsShown, b.hintsShown),
    solutionViewed: a.solutionViewed || b.solutionViewed,
    pass: a.pass && b.pass && b.pass.atMs < a.pass.atMs ? b.pass : (a.pass ?? b.pass),
  };
}
