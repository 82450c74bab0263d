import { ControlError } from './controls/control.ts';
import type { Run } from './run.ts';

/** Turns of the application's event loops in one input: a few real seconds. Each call that is made earns more. */
const MAX_TURNS = 30_000;
const TURNS_PER_CALL = 15;
const PROGRESS_STEPS = 100;

/** Moves the clock until the time is up or `done` holds. It reports progress, and gives up on code that never rests. */
export async function passTime(
  run: Run,
  durationMs: number,
  done: () => boolean = () => false,
  reports = true,
): Promise<void> {
  const { app, nowMs: startMs } = run;
  const effort = (): number => (app === undefined ? 0 : app.turns - app.callsMade * TURNS_PER_CALL);
  const mostEffort = effort() + MAX_TURNS;
  let reported = 0;
  while (run.nowMs < startMs + durationMs && !done()) {
    const nextMs = Math.ceil(run.msAt(run.world.clock.nextEventUs ?? Number.POSITIVE_INFINITY));
    await run.advanceTo(Math.min(Math.max(nextMs, run.nowMs + 1), startMs + durationMs));
    const passedMs = run.nowMs - startMs;
    if (effort() > mostEffort) throw tooBusy(passedMs / 1000);
    const step = Math.floor((passedMs / durationMs) * PROGRESS_STEPS);
    if (reports && step > reported) run.options.onProgress?.(step / PROGRESS_STEPS);
    reported = step;
  }
}

function tooBusy(seconds: number): ControlError {
  return new ControlError({
    en: `The clock stopped after ${seconds} s: the application is too busy to simulate further in one go. Look for a loop, retry or timer that never rests. :kill A stops an instance.`,
    ko: `${seconds}초 뒤에 시계를 멈췄습니다. 애플리케이션이 하는 일이 너무 많아 한 번에 더 진행할 수 없습니다. 쉬지 않는 반복문, 재시도, 타이머가 있는지 확인하세요. :kill A로 인스턴스를 종료할 수 있습니다.`,
  });
}
