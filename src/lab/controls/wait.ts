import { passTime } from '../pass-time.ts';
import type { Run } from '../run.ts';
import { ControlError } from './control.ts';

const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
/** A century. Past about 285 years the clock could no longer count single microseconds. */
export const MAX_CLOCK_MS = 36_500 * 86_400_000;

/** Reads `90s`, `1.5h` or `1h 30m`. */
export function parseDuration(text: string): number | undefined {
  const compact = text.toLowerCase().replace(/\s/g, '');
  const parts = [...compact.slice(0, 100).matchAll(/(\d+(?:\.\d+)?)(ms|s|m|h|d)/gy)];
  if (parts.length === 0 || parts.map(([whole]) => whole).join('') !== compact) return undefined;
  return Math.round(parts.reduce((sum, [, amount, unit]) => sum + Number(amount) * UNIT_MS[unit!]!, 0));
}

export async function wait(run: Run, rest: string): Promise<void> {
  const durationMs = parseDuration(rest);
  if (durationMs === undefined) {
    throw new ControlError({
      en: 'Give a time with its unit, such as :wait 30s, :wait 10m or :wait 1d.',
      ko: ':wait 30s, :wait 10m, :wait 1d처럼 시간을 단위와 함께 적어 주세요.',
    });
  }
  if (run.nowMs + durationMs > MAX_CLOCK_MS) {
    throw new ControlError({
      en: 'The clock can run for 100 years at most.',
      ko: '시계는 최대 100년까지만 돌릴 수 있습니다.',
    });
  }
  run.traffic?.requireAffordable(durationMs);
  if (run.app === undefined && run.traffic === undefined) await run.advanceTo(run.nowMs + durationMs);
  else await passTime(run, durationMs);
  run.current.note('info', { en: `The clock moved ${rest} forward.`, ko: `시계를 ${rest}만큼 앞으로 돌렸습니다.` });
}
