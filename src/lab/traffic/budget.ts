import { ControlError, splitControl } from '../controls/control.ts';
import { filledLength } from '../template.ts';
import type { Happening, Request, Workload } from './workload.ts';

// A lab is replayed on every undo and reload, so its traffic is rationed. The unit is one native command.
export const MAX_COST_PER_INPUT = 1_000_000;
export const MAX_COST_PER_LAB = 3_000_000;
export const COST_PER_BUCKET = 10;
const COST_PER_CALL = 50;
const COST_PER_CONTROL = 10;
const BYTES_PER_COST = 2000;

const MIN_BUCKET_MS = 100;
const ENDLESS_BUCKET_MS = 250;
const MAX_BUCKETS = 300;

export function bucketMsOf({ durationMs }: Workload): number {
  if (durationMs === undefined) return ENDLESS_BUCKET_MS;
  return Math.ceil(durationMs / MAX_BUCKETS / MIN_BUCKET_MS) * MIN_BUCKET_MS;
}

const textCost = (text: string): number => Math.ceil(filledLength(text) / BYTES_PER_COST);

export function requestCost(request: Request): number {
  if ('send' in request) return request.send.reduce((sum, line) => sum + textCost(line), 0);
  if ('call' in request) return COST_PER_CALL * textCost(request.call);
  return 2 * textCost('lookAside' in request ? request.lookAside : request.update);
}

export const happeningCost = (happening: Happening): number =>
  splitControl(happening.do)[0] === ':call' ? COST_PER_CALL : COST_PER_CONTROL;

/** About what a workload costs between two times since its start. */
export function costBetween(workload: Workload, fromMs: number, toMs: number): number {
  const { rate, mix, bursts, happenings, durationMs = toMs } = workload;
  const spanMs = Math.max(Math.min(toMs, durationMs) - fromMs, 0);
  const sum = <T>(items: readonly T[], part: (item: T) => number): number =>
    items.reduce((total, item) => total + part(item), 0);
  const perRequest = sum(mix, (each) => each.weight * requestCost(each)) / (sum(mix, ({ weight }) => weight) || 1);
  const extra = sum(bursts, ({ atMs, requests }) => (atMs >= fromMs && atMs <= toMs ? requests : 0));
  return (
    ((rate * spanMs) / 1000 + extra) * perRequest +
    sum(happenings, (each) => (each.everyMs === undefined ? 0 : (spanMs / each.everyMs) * happeningCost(each))) +
    (spanMs / bucketMsOf(workload)) * COST_PER_BUCKET
  );
}

export const BUDGET_SPENT = {
  en: 'This lab has simulated as much traffic as it can replay. :undo or :reset makes room for more.',
  ko: '이 실습에서 재생할 수 있는 트래픽을 모두 사용했습니다. :undo나 :reset으로 되돌리면 다시 실행할 수 있습니다.',
};

export function tooMuchAtOnce(durationMs: number, cost: number): ControlError {
  const seconds = Math.floor((durationMs * MAX_COST_PER_INPUT) / cost / 100) / 10;
  return new ControlError({
    en: `That is too much traffic to simulate in one go. At this rate, about ${seconds} s is the most. Choose a shorter time, or less traffic.`,
    ko: `한 번에 시뮬레이션하기에는 트래픽이 너무 많습니다. 이 속도에서는 약 ${seconds}초가 한도입니다. 시간이나 트래픽을 줄여 주세요.`,
  });
}
