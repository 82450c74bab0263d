import type { Localized } from '../../lab/language.ts';
import type { Run } from '../../lab/run.ts';
import { probe, type Reading, readingOf } from '../../lab/views/probe.ts';
import type { Condition, EventCondition, Expectation, NodeReadCondition, SeenCondition } from '../exercise.ts';
import { examineTimes, wordsFor } from './event-words.ts';
import { describe, meets, showReading } from './expectation.ts';
import { type Finding, inBoth, joined } from './verdict.ts';

// Longer than any round trip, and shorter than the step between two lines.
const BLOCKED_MS = 20;

function childrenOf(condition: Condition): readonly Condition[] {
  if ('all' in condition) return condition.all;
  if ('any' in condition) return condition.any;
  if ('not' in condition) return [condition.not];
  if ('before' in condition) return [condition.before];
  if ('always' in condition) return [condition.always];
  return 'once' in condition ? [condition.once] : [];
}

/** A condition and all that are inside it, innermost first. */
export function flatten(condition: Condition): Condition[] {
  return [...childrenOf(condition).flatMap(flatten), condition];
}

/** Judges conditions in one run. It must be shown the run after each input, for `always` and `once`. */
export class Examiner {
  private readonly run: Run;
  private readonly conditions: readonly Condition[];
  /** What was found at the learner's last input, once the grader has gone on from there. */
  private readonly atHandIn = new Map<Condition, Finding>();
  /** The moment that broke an `always` or fulfilled a `once`. Nothing later changes it. */
  private readonly settled = new Map<Condition, Finding>();

  constructor(run: Run, conditions: readonly Condition[]) {
    this.run = run;
    this.conditions = conditions.flatMap(flatten);
  }

  async observe(): Promise<void> {
    for (const condition of this.conditions) {
      if (!('always' in condition || 'once' in condition) || this.settled.has(condition)) continue;
      const finding = await this.examine(childrenOf(condition)[0]!);
      if (finding.holds === 'once' in condition) this.settled.set(condition, finding);
    }
  }

  /** Fixes the conditions that are about the learner's own time, before the grader's lines run. */
  async handIn(): Promise<void> {
    for (const condition of this.conditions) {
      if (['before', 'happened', 'did', 'always', 'once'].some((kind) => kind in condition))
        this.atHandIn.set(condition, await this.examine(condition));
    }
  }

  async examine(condition: Condition): Promise<Finding> {
    const fixed = this.atHandIn.get(condition);
    if (fixed !== undefined) return fixed;
    if ('run' in condition && condition.on === undefined)
      return this.examineReading(condition, inBoth(condition.run), await probe(this.run, condition.run));
    if ('run' in condition || 'setting' in condition || 'info' in condition || 'fact' in condition)
      return this.examineNodes(condition);
    if ('nodeEvent' in condition || 'inOrder' in condition || 'did' in condition)
      return (await import('./node-conditions.ts')).examineStory(this.run, condition);
    if ('sql' in condition) {
      const { readSql } = await import('../../lab/apps/query.ts');
      return this.examineReading(condition, inBoth(condition.sql), readSql(this.run, condition.sql));
    }
    if ('metric' in condition || 'running' in condition || 'happened' in condition || 'answer' in condition)
      return (await import('./lab-facts.ts')).examineLab(this.run, condition);
    if ('saw' in condition) return this.examineReplies(condition.saw);
    if ('event' in condition) return this.examineEvents(condition);
    const earlier = this.settled.get(condition);
    if (earlier) {
      const { en, ko } = earlier.found;
      return {
        ...earlier,
        found: {
          en: `at one point, ${en} (:undo or :reset goes back)`,
          ko: `도중에 ${ko} (:undo나 :reset으로 되돌릴 수 있습니다)`,
        },
      };
    }
    const findings: Finding[] = [];
    for (const child of childrenOf(condition)) findings.push(await this.examine(child));
    const first = findings[0]!;
    if ('not' in condition) {
      return {
        holds: !first.holds,
        found: first.found,
        expected: { en: `anything but: ${first.expected.en}`, ko: `다음이 아니어야 함: ${first.expected.ko}` },
      };
    }
    return findings.find(({ holds }) => holds === 'any' in condition) ?? first;
  }

  private async examineNodes(condition: NodeReadCondition): Promise<Finding> {
    const { readNodes } = await import('./node-conditions.ts');
    const findings: Finding[] = [];
    for (const found of await readNodes(this.run, condition))
      findings.push(await this.examineReading(condition, ...found));
    return findings.find(({ holds }) => !holds) ?? findings[0]!;
  }

  private async examineReading(condition: Expectation, label: Localized, reading: Reading): Promise<Finding> {
    const wanted = await this.resolve(condition);
    const { en, ko } = describe(wanted);
    return {
      holds: meets(reading, wanted),
      expected: { en: `${label.en} → ${en}`, ko: `${label.ko} → ${ko}` },
      found: joined([label, inBoth(showReading(reading))], inBoth(' → ')),
    };
  }

  private async examineReplies(condition: SeenCondition): Promise<Finding> {
    const { keys = [], client, on, waited, writes } = condition;
    const wanted = await this.resolve(condition);
    const relevant = this.run.history!.replies.filter(
      (seen) =>
        (client === undefined || seen.client === client) &&
        (on === undefined || seen.port === on) &&
        (writes === undefined || seen.writes === writes) &&
        keys.every((key) => seen.keys.includes(key)),
    );
    const match = relevant.find(
      (seen) =>
        (waited === undefined || waited === seen.waitedMs >= BLOCKED_MS) && meets(readingOf(seen.reply), wanted),
    );
    const shown = match ?? relevant.at(-1);
    const expected = describeSeen(condition, describe(wanted));
    if (shown === undefined)
      return { holds: false, expected, found: { en: 'no such reply yet', ko: '아직 해당하는 응답이 없습니다' } };
    const reply = showReading(readingOf(shown.reply));
    const manner = waited && shown.waitedMs < BLOCKED_MS ? { en: ', without waiting', ko: ' (대기 없이)' } : inBoth('');
    return {
      holds: match !== undefined,
      expected,
      found: match
        ? { en: `a reply: ${reply}`, ko: `응답: ${reply}` }
        : {
            en: `no such reply; the latest was ${reply}${manner.en}`,
            ko: `해당하는 응답 없음. 마지막 응답: ${reply}${manner.ko}`,
          },
    };
  }

  private examineEvents({ event, key, by, ...times }: EventCondition): Finding {
    const count = this.run
      .history!.events.filter((each) => each.key === key && event.includes(each.event))
      .filter(({ client }) => by === undefined || (by === 'learner' ? client > 0 : client === by))
      .reduce((sum, each) => sum + each.count, 0);
    const actor =
      by === undefined
        ? inBoth('')
        : by === 'learner'
          ? { en: ' by you', ko: '직접 ' }
          : { en: ` by client ${by}`, ko: `클라이언트 ${by}에서 ` };
    const phrase = ({ en, ko }: Localized): Localized => ({
      en: `${key} is ${wordsFor(event, 'en')}${actor.en}: ${en}`,
      ko: `${actor.ko}${key} ${wordsFor(event, 'ko')}: ${ko}`,
    });
    return examineTimes(count, times, phrase);
  }

  private async resolve(expectation: Expectation): Promise<Expectation> {
    if (expectation.sameAs === undefined) return expectation;
    const { value } = await probe(this.run, expectation.sameAs);
    const { within } = expectation;
    if (within === undefined || typeof value !== 'string' || Number.isNaN(Number(value)))
      return { ...expectation, is: value };
    return { ...expectation, between: [Number(value) - within, Number(value) + within] };
  }
}

function describeSeen({ keys = [], client, on, waited, writes, secret }: SeenCondition, reply: Localized): Localized {
  const parts = [{ en: `a reply: ${reply.en}`, ko: `응답: ${reply.ko}` }];
  if (keys.length > 0) parts.push({ en: `to a command on ${keys.join(', ')}`, ko: `대상 키 ${keys.join(', ')}` });
  if (writes !== undefined)
    parts.push(writes ? { en: 'from a write', ko: '쓰기 명령' } : { en: 'from a read', ko: '읽기 명령' });
  if (client !== undefined) parts.push({ en: `in client ${client}`, ko: `클라이언트 ${client}` });
  if (on !== undefined && !secret) parts.push({ en: `from ${on}`, ko: `${on} 노드` });
  if (waited) parts.push({ en: 'after waiting for it', ko: '대기한 뒤에 수신' });
  return joined(parts, inBoth(', '));
}
