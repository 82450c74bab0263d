import * as v from 'valibot';

export interface Words {
  readonly en: string;
  readonly ko: string;
}

export const upTo = (max: number) => v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(max));
export const IdSchema = v.pipe(v.string(), v.regex(/^[\w:.-]{1,200}$/));

/** One line of text that shows what it holds: no control characters, and nothing that reorders its neighbours. */
export const lineSchema = (minLength: number, maxLength: number) =>
  v.pipe(
    v.string(),
    v.maxLength(maxLength * 10),
    v.transform((text) =>
      text
        .replace(/[\p{Bidi_Control}\p{Cs}]/gu, '')
        .replace(/[\s\p{Cc}]+/gu, ' ')
        .normalize()
        .trim(),
    ),
    v.minLength(minLength),
    v.maxLength(maxLength),
  );

export const MAX_NAME_LENGTH = 40;

/** Names that look alike have the same key. */
const nameKey = (name: string): string =>
  name
    .normalize('NFKC')
    .replace(/[\s\u2800\p{Default_Ignorable_Code_Point}]/gu, '')
    .toLowerCase();

export const NameSchema = v.pipe(
  lineSchema(1, MAX_NAME_LENGTH),
  v.check((name) => nameKey(name) !== ''),
);

/** `Kim`, or if that is taken, `Kim (2)`. */
export function distinctName(name: string, taken: readonly string[]): string {
  const keys = new Set(taken.map(nameKey));
  let candidate = name;
  for (let number = 2; keys.has(nameKey(candidate)); number++) candidate = `${name} (${number})`;
  return candidate;
}

const TWO_CENTURIES_MS = 73_000 * 86_400_000;

const InputsSchema = v.pipe(
  v.array(v.strictObject({ atMs: upTo(TWO_CENTURIES_MS), line: v.string() })),
  v.maxLength(10_000),
  v.check((inputs) => inputs.every(({ atMs }, at) => atMs >= (inputs[at - 1]?.atMs ?? 0))),
  v.readonly(),
);

/** What a learner did, and nothing else. Whoever grades it takes the scenario and the checks from their own course. */
const WorkSchema = v.strictObject({
  /**
   * For a terminal exercise, the lab's live inputs. They are judged at the last one, so a pass ends at the input that
   * passed. Otherwise text: code, the answer to a question, or the lines of a pass that was stored without its times.
   */
  answer: v.union([v.string(), InputsSchema]),
  /** Which variation of a drill. */
  seed: v.optional(upTo(2 ** 32 - 1)),
});

/** One attempt. A page makes one for each pass, each failed Check, and each time the learner says they are stuck. */
export const HandInSchema = v.strictObject({
  /** Chosen at random by the page. However often it is sent, it counts once. */
  id: IdSchema,
  exercise: IdSchema,
  work: WorkSchema,
  /** The page's verdict. It decides nothing: a claim that regrading does not bear out is shown as disputed. */
  claimsPass: v.boolean(),
  /** The learner had opened the solution by then. */
  solutionViewed: v.boolean(),
});

export type Work = v.InferOutput<typeof WorkSchema>;
export type HandIn = v.InferOutput<typeof HandInSchema>;

/**
 * Why an attempt did not pass. The id of a `mistake`, `check` or `option` is a key of the lesson's text. A `breakdown`
 * has the kind of breakdown, an `answer` the learner's wrong prediction, and `ungradable` an `Ungradable`.
 */
export interface Failure {
  readonly kind: 'mistake' | 'check' | 'option' | 'breakdown' | 'answer' | 'ungradable';
  readonly id: string;
}

export type Ungradable = 'invalid' | 'work' | 'time' | 'memory' | 'crash';

export type Outcome = { readonly passed: true } | { readonly passed: false; readonly failure: Failure };
