import type { Localized } from '../../lab/language.ts';
import { type Datum, printed, probe, type Reading, readingOf } from '../../lab/views/probe.ts';
import type { OptionQuestion, PredictQuestion, Question } from '../exercise.ts';
import { gradeLines, withLabAfter } from './terminal.ts';
import { inBoth, UngradableError, type Verdict } from './verdict.ts';

const NIL_WORDS = ['nil', '(nil)', 'null'];
const EMPTY_WORDS = ['(empty array)', 'empty array', 'empty', '[]'];

/** An answer is text: a predicted reply, or option ids apart by commas, spaces or lines. */
export async function gradeQuestion(question: Question, answer: string): Promise<Verdict> {
  if (question.kind === 'predict') return gradePrediction(question, answer.trim());
  const picked = optionIds(question, answer);
  return question.kind === 'choose' ? gradeChoice(question, picked) : gradeOrder(question, picked);
}

/** A right answer, in the form that `gradeQuestion` takes. */
export async function solveQuestion(question: Question): Promise<string> {
  if (question.kind === 'predict') return printed((await lastReply(question)).reply);
  return (await rightOptions(question)).join(', ');
}

function verdictOf(
  passed: boolean,
  expected: Localized,
  found: Localized,
  wrongOptions: readonly string[] = [],
): Verdict {
  return { passed, checks: [{ id: 'answer', holds: passed, expected, found }], mistake: undefined, wrongOptions };
}

async function lastReply({ id, scenario, lines }: PredictQuestion) {
  const seen = await withLabAfter(scenario, lines, ({ run }) => run.history!.replies.at(-1), { historyKeys: [] });
  if (seen === undefined) throw new Error(`The lines of question "${id}" get no reply`);
  return seen;
}

async function gradePrediction(question: PredictQuestion, answer: string): Promise<Verdict> {
  const expected = {
    en: 'the reply to the last line (run the lines to see it)',
    ko: '마지막 줄의 응답 (직접 실행해 보면 알 수 있습니다)',
  };
  return verdictOf(predicts(answer, readingOf((await lastReply(question)).reply)), expected, inBoth(answer));
}

/** Takes a reply as redis-cli prints it, or just its substance: `3`, `nil`, `a, b`, `WRONGTYPE`. */
function predicts(answer: string, { value, error }: Reading): boolean {
  if (!error) return spells(answer, value);
  const words = answer.toLowerCase().replace(/^\(?(error|오류|에러)\)?\s*/, '');
  return answer !== '' && (words === '' || (words.length >= 3 && String(value).toLowerCase().startsWith(words)));
}

function spells(answer: string, value: Datum): boolean {
  if (value === null) return NIL_WORDS.includes(answer.toLowerCase());
  if (typeof value === 'string') {
    const bare = answer.replace(/^\((integer|double)\)\s*/i, '').replace(/^["'“‘](.*)["'”’]$/s, '$1');
    return answer !== '' && (bare === value || (value === 'OK' && bare.toUpperCase() === value));
  }
  const leaves = (value as unknown[]).flat(8) as (string | null)[];
  if (leaves.length === 0) return EMPTY_WORDS.includes(answer.toLowerCase());
  const items = answer.replace(/(?<!\S)\d+\)\s|\((integer|double)\)/g, ' ').match(/"[^"]*"|'[^']*'|[^\s,[\]]+/g) ?? [];
  return items.length === leaves.length && items.every((item, at) => spells(item, leaves[at]!));
}

function optionIds({ options }: OptionQuestion, answer: string): string[] {
  const ids = options.map(({ id }) => id);
  return answer
    .split(/[\s,]+/)
    .filter(Boolean)
    .map((word) => {
      const id = ids.find((each) => each === word) ?? ids.find((each) => each.toLowerCase() === word.toLowerCase());
      if (id !== undefined) return id;
      const known = ids.join(', ');
      throw new UngradableError({
        en: `"${word}" is not an option. They are: ${known}.`,
        ko: `"${word}" 선택지는 없습니다. 선택지: ${known}`,
      });
    });
}

function tryOptions({ scenario, options, key }: OptionQuestion, ids: readonly string[]): Promise<Verdict> {
  const lines = ids.flatMap((id) => options.find((option) => option.id === id)!.value);
  return gradeLines({ scenario, checks: 'checks' in key ? key.checks : [], mistakes: [] }, lines);
}

async function rightOptions(question: OptionQuestion): Promise<readonly string[]> {
  const { key, kind, scenario } = question;
  const ids = question.options.map(({ id }) => id);
  if ('right' in key) return key.right;
  if ('run' in key)
    return [(await withLabAfter(scenario, [], ({ run }) => probe(run, key.run))).value].flat().map(String);
  const right: string[] = [];
  for (const candidate of kind === 'choose' ? ids.map((id) => [id]) : orderings(ids)) {
    if ((await tryOptions(question, candidate)).passed) right.push(...candidate);
    if (kind === 'order' && right.length > 0) break;
  }
  return right;
}

function* orderings(ids: readonly string[]): Generator<string[]> {
  if (ids.length === 0) yield [];
  for (const [at, first] of ids.entries()) for (const rest of orderings(ids.toSpliced(at, 1))) yield [first, ...rest];
}

async function gradeChoice(question: OptionQuestion, picked: readonly string[]): Promise<Verdict> {
  const right = await rightOptions(question);
  const wrong = [...new Set(picked)].filter((id) => !right.includes(id));
  const missed = right.filter((id) => !picked.includes(id)).length;
  const expected = question.multiple
    ? { en: 'every right option, and no other', ko: '옳은 선택지 전부, 그리고 그것만' }
    : { en: 'the one right option', ko: '옳은 선택지 하나' };
  const found = {
    en: `${wrong.length} chosen wrongly, ${missed} missed`,
    ko: `잘못 고른 것 ${wrong.length}개, 놓친 것 ${missed}개`,
  };
  return verdictOf(wrong.length === 0 && missed === 0, expected, found, wrong);
}

async function gradeOrder(question: OptionQuestion, order: readonly string[]): Promise<Verdict> {
  const count = question.options.length;
  if (order.length !== count || new Set(order).size !== count) {
    const expected = { en: `each of the ${count} items once`, ko: `${count}개 항목을 한 번씩` };
    return verdictOf(false, expected, inBoth(order.join(', ')));
  }
  if ('checks' in question.key) {
    const { passed, checks } = await tryOptions(question, order);
    const { expected, found } = checks.find(({ holds }) => !holds) ?? checks[0]!;
    return verdictOf(passed, expected, found);
  }
  const right = await rightOptions(question);
  const placed = order.filter((id, at) => id === right[at]).length;
  const inPlace = (number: number): Localized => ({
    en: `${number} of ${count} in the right place`,
    ko: `${count}개 중 ${number}개가 제자리`,
  });
  return verdictOf(placed === count, inPlace(count), inPlace(placed));
}
