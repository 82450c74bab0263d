import { MAX_RESTLESS_WAIT_MS, parseDuration } from '../duration.ts';
import { passTime } from '../pass-time.ts';
import type { Run } from '../run.ts';
import { ControlError } from './control.ts';

export const CLOCK_SPENT = {
  en: 'With several nodes the clock can run for 2 hours in all. :rewind or :reset makes room for more.',
  ko: '노드가 여럿이면 시계는 모두 합쳐 2시간까지만 흐릅니다. :rewind나 :reset으로 되돌리면 계속할 수 있습니다.',
};

/** Throws unless the clock may move that far in one input. */
export function requireTime(run: Run, durationMs: number): void {
  if (run.restless && durationMs > MAX_RESTLESS_WAIT_MS) {
    throw new ControlError({
      en: 'Nodes keep talking to each other, and every message is simulated, so the clock moves at most 10m at a time.',
      ko: '노드끼리 계속 주고받는 메시지를 모두 시뮬레이션하므로, 시계는 한 번에 10m까지만 돌릴 수 있습니다.',
    });
  }
  if (run.nowMs + durationMs <= run.lastMs) return;
  if (run.hasTopology) throw new ControlError(CLOCK_SPENT);
  throw new ControlError({
    en: 'The clock can run for 100 years at most.',
    ko: '시계는 최대 100년까지만 돌릴 수 있습니다.',
  });
}

export async function wait(run: Run, rest: string): Promise<void> {
  const durationMs = parseDuration(rest);
  if (durationMs === undefined) {
    throw new ControlError({
      en: 'Give a time with its unit, such as :wait 30s, :wait 10m or :wait 1d.',
      ko: ':wait 30s, :wait 10m, :wait 1d처럼 시간을 단위와 함께 적어 주세요.',
    });
  }
  requireTime(run, durationMs);
  run.traffic?.requireAffordable(durationMs);
  if (run.app === undefined && run.traffic === undefined) await run.advanceTo(run.nowMs + durationMs);
  else await passTime(run, durationMs);
  run.current.note('info', { en: `The clock moved ${rest} forward.`, ko: `시계를 ${rest}만큼 앞으로 돌렸습니다.` });
}
