import type { Localized } from '../../lab/language.ts';
import type { StepEvent, StoryEvent } from './story.ts';
import { roundedMs } from './story-lines.ts';

export interface Cause {
  /** In English a clause, in Korean a sentence. */
  readonly text: Localized;
  readonly steps: readonly StepEvent[];
}

export interface Suspects {
  /** The schedule killed an instance. */
  readonly killed: boolean;
  /** The trial says that a race could explain its failure. */
  readonly race: boolean;
}

const NIL = '(nil)';

const isStep = (event: StoryEvent): event is StepEvent => 'times' in event;
const nameOf = ({ text }: StepEvent): string => text.split(' ', 1)[0]!.toUpperCase();
const labelOf = (step: StepEvent): string =>
  step.kind === 'redis' && step.subjects.length > 0 ? `${nameOf(step)} ${step.subjects[0]}` : nameOf(step);

/** What let things go wrong, if that is known. The run has been cut down to the interruptions that it needs. */
export function findCause(events: readonly StoryEvent[], { killed, race }: Suspects): Cause | undefined {
  if (killed) return death(events);
  return (race ? (abandonedTransaction(events) ?? staleRead(events)) : undefined) ?? stall(events);
}

function stepBefore(events: readonly StoryEvent[], index: number, instance: string): StepEvent | undefined {
  const last = events.slice(0, index).findLast((event) => 'instance' in event && event.instance === instance);
  return last !== undefined && isStep(last) ? last : undefined;
}

/** Everyone's steps after this one, until its instance returns. */
function stepsAfter(events: readonly StoryEvent[], step: StepEvent): StepEvent[] {
  const later = events.slice(events.indexOf(step) + 1);
  const end = later.findIndex((event) => event.kind === 'return' && event.instance === step.instance);
  return later.slice(0, end < 0 ? undefined : end).filter(isStep);
}

/** Steps are known by their instance, so where its calls overlap, nobody can say which call made one. */
function inOneCall(events: readonly StoryEvent[], step: StepEvent): boolean {
  let running = 0;
  let most = 0;
  let reached = false;
  for (const event of events) {
    if (!('instance' in event) || event.instance !== step.instance) continue;
    reached ||= event === step;
    if (event.kind === 'call') most = Math.max(most, ++running);
    if ((event.kind !== 'return' && event.kind !== 'throw') || --running > 0) continue;
    if (reached) break;
    most = 0;
  }
  return most === 1;
}

/** Not a write that was turned down: an error, a `SET … NX` that gave nil, or one in a transaction that did not run. */
function tookEffect(events: readonly StoryEvent[], step: StepEvent): boolean {
  if (!step.writes || step.result?.startsWith('(error)')) return false;
  if (step.result === NIL) return nameOf(step) !== 'SET';
  if (!step.result?.includes('QUEUED')) return true;
  const exec = stepsAfter(events, step).find((each) => each.instance === step.instance && nameOf(each) === 'EXEC');
  return exec !== undefined && exec.result !== NIL;
}

function death(events: readonly StoryEvent[]): Cause | undefined {
  const index = events.findIndex(({ kind }) => kind === 'death');
  const event = events[index];
  const step = event?.kind === 'death' ? stepBefore(events, index, event.instance) : undefined;
  if (step === undefined) return undefined;
  const [who, what] = [step.instance, labelOf(step)];
  return {
    steps: [step],
    text: { en: `${who} died right after its ${what}`, ko: `${who}가 ${what} 직후에 죽었습니다.` },
  };
}

function abandonedTransaction(events: readonly StoryEvent[]): Cause | undefined {
  const exec = events
    .filter(isStep)
    .find(
      (step) =>
        nameOf(step) === 'EXEC' &&
        step.result === NIL &&
        inOneCall(events, step) &&
        !stepsAfter(events, step).some((later) => later.instance === step.instance && later.writes),
    );
  if (exec === undefined) return undefined;
  const who = exec.instance;
  const text = {
    en: `${who}'s EXEC did nothing because a watched key had changed, and ${who} gave up`,
    ko: `WATCH한 키가 바뀌어 ${who}의 EXEC가 실행되지 않았는데, ${who}는 그대로 포기했습니다.`,
  };
  return { steps: [exec], text };
}

/** One call reads something, another instance changes it, and the first goes on to write without reading it again. */
function staleRead(events: readonly StoryEvent[]): Cause | undefined {
  for (const read of events.filter(isStep)) {
    if (read.writes || nameOf(read) === 'WATCH' || read.result?.includes('QUEUED') || !inOneCall(events, read))
      continue;
    const shared = (step: StepEvent): string | undefined => step.subjects.find((each) => read.subjects.includes(each));
    const steps = stepsAfter(events, read);
    const change = steps.find((step) => step.instance !== read.instance && shared(step) && tookEffect(events, step));
    if (change === undefined) continue;
    const write = steps
      .slice(steps.indexOf(change))
      .find((step) => step.instance === read.instance && (step.writes || shared(step)));
    if (write === undefined || !tookEffect(events, write)) continue;
    const [late, early, subject] = [read.instance, change.instance, shared(change)];
    const text = {
      en: `${late} read ${subject} before ${early} changed it, then acted on what it had read`,
      ko: `${late}가 ${subject} 값을 읽은 뒤에 ${early}가 그 값을 바꿨는데, ${late}는 먼저 읽은 값을 믿고 진행했습니다.`,
    };
    return { steps: [read, change, write], text };
  }
  return undefined;
}

function stall(events: readonly StoryEvent[]): Cause | undefined {
  const stalls = events.filter((event) => event.kind === 'stall');
  const steps = stalls.flatMap((each) => stepBefore(events, events.indexOf(each), each.instance) ?? []);
  const [first] = stalls;
  if (first === undefined) return undefined;
  if (stalls.length > 1) {
    const who = [...new Set(stalls.map(({ instance }) => instance))];
    const text = {
      en: `${who.join(', ').replace(/, (?=\w$)/, ' and ')} stalled between steps`,
      ko: `${who.join(', ')}가 명령 사이에서 잠시 멈췄습니다.`,
    };
    return { steps, text };
  }
  const [who, time, step] = [first.instance, `${roundedMs(first.durationMs)} ms`, steps[0]];
  const text = step
    ? {
        en: `${who} stalled for ${time} after its ${labelOf(step)}`,
        ko: `${who}가 ${labelOf(step)} 다음에 ${time} 동안 멈췄습니다.`,
      }
    : {
        en: `${who} stalled for ${time} before its first step`,
        ko: `${who}가 첫 명령을 보내기 전에 ${time} 동안 멈췄습니다.`,
      };
  return { steps, text };
}
