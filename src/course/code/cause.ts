import type { Localized } from '../../lab/language.ts';
import type { StepEvent, StoryEvent } from './story.ts';

export interface Cause {
  /** In English a clause, in Korean a sentence. */
  readonly text: Localized;
  readonly steps: readonly StepEvent[];
}

const isStep = (event: StoryEvent): event is StepEvent => 'times' in event;
const nameOf = ({ text }: StepEvent): string => text.split(' ', 1)[0]!.toUpperCase();

/** What in the order of events let things go wrong, if a usual pattern is there. */
export function findCause(events: readonly StoryEvent[]): Cause | undefined {
  return death(events) ?? staleRead(events) ?? stall(events);
}

function stepBefore(events: readonly StoryEvent[], index: number, instance: string): StepEvent | undefined {
  const last = events.slice(0, index).findLast((event) => 'instance' in event && event.instance === instance);
  return last !== undefined && isStep(last) ? last : undefined;
}

function death(events: readonly StoryEvent[]): Cause | undefined {
  const index = events.findIndex(({ kind }) => kind === 'death');
  const event = events[index];
  const step = event?.kind === 'death' ? stepBefore(events, index, event.instance) : undefined;
  if (step === undefined) return undefined;
  const [who, what] = [step.instance, nameOf(step)];
  return {
    steps: [step],
    text: { en: `${who} died right after its ${what}`, ko: `인스턴스 ${who}가 ${what} 직후에 죽었습니다.` },
  };
}

/** One call reads something, another instance changes it, and the first goes on to write. */
function staleRead(events: readonly StoryEvent[]): Cause | undefined {
  for (const [index, read] of events.entries()) {
    if (!isStep(read) || read.writes) continue;
    const later = events.slice(index + 1);
    const end = later.findIndex((event) => event.kind === 'return' && event.instance === read.instance);
    const steps = later.slice(0, end < 0 ? undefined : end).filter(isStep);
    const change = steps.find(
      (step) =>
        step.instance !== read.instance && step.writes && step.subjects.some((each) => read.subjects.includes(each)),
    );
    const write =
      change && steps.slice(steps.indexOf(change)).find((step) => step.instance === read.instance && step.writes);
    if (change === undefined || write === undefined) continue;
    const subject = read.subjects.find((each) => change.subjects.includes(each));
    const [late, early] = [read.instance, change.instance];
    const text = {
      en: `${late} read ${subject} before ${early} wrote it, then acted on what it had read`,
      ko: `${late}가 ${subject} 값을 읽은 뒤에 ${early}가 그 값을 바꿨고, ${late}는 먼저 읽은 값을 믿고 그대로 진행했습니다.`,
    };
    return { steps: [read, change, write], text };
  }
  return undefined;
}

function stall(events: readonly StoryEvent[]): Cause | undefined {
  const longest = events.filter((event) => event.kind === 'stall').sort((a, b) => b.durationMs - a.durationMs)[0];
  if (longest === undefined) return undefined;
  const step = stepBefore(events, events.indexOf(longest), longest.instance);
  const [who, time] = [longest.instance, `${Math.round(longest.durationMs)} ms`];
  const text = step
    ? {
        en: `${who} stalled for ${time} after its ${nameOf(step)} while the others went on`,
        ko: `${who}가 ${nameOf(step)} 직후 ${time} 동안 멈춘 사이에 다른 인스턴스는 계속 진행했습니다.`,
      }
    : {
        en: `${who} stalled for ${time} before its first step`,
        ko: `${who}가 첫 명령을 보내기 전에 ${time} 동안 멈췄습니다.`,
      };
  return { steps: step ? [step] : [], text };
}
