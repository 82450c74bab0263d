import type { Driver } from '../../course/docs-examples/play.ts';
import { Refusal } from '../common/refusal.ts';
import type { LiveLab } from '../workbench/live-lab.ts';

/** Waits for all that a lab was asked, and throws if its worker is gone. */
export async function settled(lab: LiveLab): Promise<void> {
  await lab.settled();
  const detail = lab.pause.peek()?.detail ?? '';
  if (lab.pause.peek() !== undefined)
    throw new Refusal(`The lab stopped unexpectedly. ${detail}`, `실습 환경이 예기치 않게 중단되었습니다. ${detail}`);
  if (!lab.hasWorker) throw new Refusal('Stopped before the end.', '끝나기 전에 중단했습니다.');
}

export function driverOf(lab: LiveLab): Driver {
  return {
    enter(line, client) {
      lab.enter(line, client);
      return settled(lab);
    },
    advance(durationMs) {
      lab.advance(durationMs);
      return settled(lab);
    },
    status: () => lab.status.peek()!,
    inputCount: () => lab.inputs.peek().length,
    outputsOf: (client) => lab.screens.outputsOf(client),
  };
}
