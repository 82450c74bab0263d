import { describeStep } from '../../lab/apps/describe-step.ts';
import { showCall, showValue } from '../../lab/apps/show-value.ts';
import type { Localized } from '../../lab/language.ts';
import { showReading } from '../grading/expectation.ts';
import { findCause } from './cause.ts';
import type { JournalEntry } from './journal.ts';
import type { Call, Failure } from './spec.ts';
import type { StepEvent, Story, StoryEvent } from './story.ts';

const MAX_EVENTS = 24;

/** Up to this many calls are all shown when code breaks down. */
const MAX_CALLS = 6;

interface Ending extends Pick<Failure, 'calls' | 'race'> {
  readonly consequence: Localized;
  readonly brokeDown: boolean;
}

/** A run's journal as a diagram: only the calls that matter, polls folded, and the middle cut if it is still long. */
export function tellStory(journal: readonly JournalEntry[], { calls, race, consequence, brokeDown }: Ending): Story {
  const shown = calls ?? (brokeDown ? callsBehindBreakdown(journal) : undefined);
  const relevant = journal
    .filter((entry) => shown === undefined || concerns(entry, shown))
    .sort((a, b) => a.atMs - b.atMs);
  const events = foldRepeats(relevant.map((entry) => eventOf(entry, relevant[0]!.atMs)));
  const killed = journal.some((entry) => entry.kind === 'death' && entry.scheduled);
  const cause = findCause(events, { killed, race: race === true });
  const marked = events.map((event) =>
    cause?.steps.some((step) => step === event) ? { ...event, blamed: true as const } : event,
  );
  const sentence = cause
    ? { en: `${cause.text.en}, so ${consequence.en}.`, ko: `${cause.text.ko} 그래서 ${consequence.ko}` }
    : {
        en: `${consequence.en.replace(/^[a-z](?![a-z]*[A-Z(:])/, (letter) => letter.toUpperCase())}.`,
        ko: consequence.ko,
      };
  return { events: shorten(marked), sentence };
}

/** In a long run: the calls that did not end well, and the latest others that wrote what the last step touched. */
function callsBehindBreakdown(journal: readonly JournalEntry[]): Call[] | undefined {
  const calls = journal.flatMap((entry) => (entry.kind === 'call' ? [entry.call] : []));
  const steps = journal.filter((entry) => entry.kind === 'step');
  const unwell = calls.filter(({ state }) => state !== 'returned').slice(0, MAX_CALLS);
  const last = steps.findLast((entry) => concerns(entry, unwell));
  if (calls.length <= MAX_CALLS || last === undefined) return undefined;
  const { subjects } = describeStep(last.step);
  const writes = steps.filter((entry) => {
    if (concerns(entry, unwell)) return false;
    const step = describeStep(entry.step);
    return step.writes && step.subjects.some((each) => subjects.includes(each));
  });
  return [...unwell, ...calls.filter((call) => writes.slice(-2).some((entry) => concerns(entry, [call])))];
}

function concerns(entry: JournalEntry, calls: readonly Call[]): boolean {
  if (entry.kind === 'note' || entry.kind === 'death') return true;
  if ('call' in entry) return calls.includes(entry.call);
  const instance = entry.kind === 'step' ? entry.step.instance : entry.instance;
  return calls.some(
    (call) =>
      call.instance === instance && entry.atMs >= call.startMs && !(entry.atMs >= call.endMs && call.state !== 'lost'),
  );
}

function eventOf(entry: JournalEntry, originMs: number): StoryEvent {
  const atMs = Math.round((entry.atMs - originMs) * 10) / 10;
  if (entry.kind === 'step') {
    const { target, instance, line } = entry.step;
    const { result, ...description } = describeStep(entry.step);
    const shown = result && showReading(result);
    return { kind: target, atMs, instance, ...description, result: shown, line: line || undefined, times: 1 };
  }
  if (entry.kind === 'death') return { kind: 'death', atMs, instance: entry.instance };
  if (!('call' in entry)) return { ...entry, atMs };
  const { instance, error, value } = entry.call;
  if (entry.kind === 'call') return { kind: 'call', atMs, instance, text: showCall(entry.call) };
  return { kind: error === undefined ? 'return' : 'throw', atMs, instance, text: error ?? showValue(value) };
}

/** A retry often carries a fresh token, so writes that were turned down are alike whatever their arguments. */
function likenessOf({ line, text, subjects, result, writes }: StepEvent): string {
  const turnedDown = writes && (result === '(nil)' || result === '0');
  return `${line} ${turnedDown ? text.split(' ', 1) : text} ${subjects} ${result}`;
}

/** A transaction can be read only whole and in order. */
const inTransaction = ({ text, result }: StepEvent): boolean => /^(MULTI|EXEC)$/.test(text) || result === '"QUEUED"';

/** Counts a step that its instance has already made, with the same result, since anything else happened to it. */
function foldRepeats(events: readonly StoryEvent[]): StoryEvent[] {
  const kept: StoryEvent[] = [];
  const recent = new Map<string, Map<string, number>>();
  for (const event of events) {
    if (!('times' in event)) {
      if ('instance' in event) recent.delete(event.instance);
      kept.push(event);
      continue;
    }
    const seen = recent.get(event.instance) ?? new Map<string, number>();
    recent.set(event.instance, seen);
    const likeness = likenessOf(event);
    const earlier = kept[seen.get(likeness) ?? -1];
    if (earlier !== undefined && 'times' in earlier && !inTransaction(event))
      kept[seen.get(likeness)!] = { ...earlier, times: earlier.times + 1 };
    else seen.set(likeness, kept.push(event) - 1);
  }
  return kept;
}

function shorten(events: readonly StoryEvent[]): StoryEvent[] {
  const essential = (event: StoryEvent): boolean =>
    'blamed' in event || ['death', 'stall', 'note'].includes(event.kind);
  const first = Math.max(events.findIndex(essential) - 3, 0);
  const kept: StoryEvent[] = [];
  for (const [index, event] of events.entries()) {
    const near = (index >= first && index < first + MAX_EVENTS / 2) || index >= events.length - MAX_EVENTS / 2;
    const last = kept.at(-1);
    if (events.length <= MAX_EVENTS || near || essential(event)) kept.push(event);
    else if (last?.kind === 'gap') kept[kept.length - 1] = { ...last, count: last.count + 1 };
    else kept.push({ kind: 'gap', atMs: event.atMs, count: 1 });
  }
  return kept;
}
