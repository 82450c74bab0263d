import type { ChronicleEvent } from '../chronicle.ts';
import { rewindTarget } from '../log.ts';
import { passTime } from '../pass-time.ts';
import type { Run } from '../run.ts';
import { table } from '../table.ts';
import { ControlError } from './control.ts';
import { requireTime } from './wait.ts';

const MAX_STEP_MS = 60_000;

/** `Lab` has gone back by now, if the time was valid. */
export function rewind(run: Run, rest: string): void {
  const seconds = run.nowMs / 1000;
  if (rewindTarget({ atMs: run.nowMs, line: `:rewind ${rest}` }) !== run.nowMs) {
    throw new ControlError({
      en: `Give a time since the start, from 0s to ${seconds}s, or how far to go back, as in :rewind -5s.`,
      ko: `시작 후 지난 시간(0s~${seconds}s)을 적거나, :rewind -5s처럼 되감을 시간을 적어 주세요.`,
    });
  }
  run.current.note('info', {
    en: `Back at ${seconds} s. Try something else from here, or :undo to return.`,
    ko: `${seconds}초 시점으로 되감았습니다. 여기서 다른 방법을 시도하거나 :undo로 돌아갈 수 있습니다.`,
  });
}

export async function step(run: Run, rest: string): Promise<void> {
  if (rest !== '')
    throw new ControlError({ en: 'Write :step, with nothing after it.', ko: ':step 뒤에는 아무것도 적지 않습니다.' });
  const { chronicle, nowMs: startMs } = run;
  const seen = chronicle.count;
  requireTime(run, 1);
  await passTime(run, affordableMs(run), () => chronicle.count > seen, false);
  const row = ({ atUs, port, text }: ChronicleEvent): string[] => [
    `${(run.msAt(atUs) / 1000).toFixed(3)} s`,
    String(port),
    text,
  ];
  if (chronicle.count > seen) return run.current.report(table(chronicle.since(seen).map(row)));
  const seconds = (run.nowMs - startMs) / 1000;
  run.current.note('info', {
    en: `No node had anything to report in ${seconds} s.`,
    ko: `${seconds}초 동안 어느 노드에도 이벤트가 없었습니다.`,
  });
}

function affordableMs(run: Run): number {
  let durationMs = Math.min(MAX_STEP_MS, run.lastMs - run.nowMs);
  while (durationMs > 1000 && run.traffic?.objectionTo(durationMs)) durationMs = Math.floor(durationMs / 2);
  run.traffic?.requireAffordable(durationMs);
  return durationMs;
}
