import type { Process, Timer } from '../../world/process.ts';
import type { ReplOutput } from '../output.ts';
import { note, printed } from '../present.ts';

const PERIOD_US = 1000;
/** Past two simulated minutes, a mode goes on only as the clock is moved. */
const MAX_BEATS = 120_000;

/**
 * A lab keeps its clock running for a waiting client as long as that client prints something in every millisecond.
 * So a mode that is getting on prints the empty text that often.
 */
export class Pulse {
  private readonly process: Process;
  private readonly output: (output: ReplOutput) => void;
  private timer: Timer | undefined;
  private untilUs = 0;
  private beats = 0;

  constructor(process: Process, output: (output: ReplOutput) => void) {
    this.process = process;
    this.output = output;
  }

  /** Beats for that long, and for the round trip that follows. */
  keepUp(durationUs: number): void {
    this.untilUs = this.process.clock.nowUs + durationUs + 2 * PERIOD_US;
    if (this.timer === undefined) this.beat();
  }

  stop(): void {
    this.timer?.cancel();
  }

  private beat(): void {
    this.timer = undefined;
    if (this.process.clock.nowUs > this.untilUs || this.beats > MAX_BEATS) return;
    this.output(++this.beats > MAX_BEATS ? note('info', STILL_RUNNING) : printed('', false, false));
    this.timer = this.process.after(PERIOD_US, () => this.beat());
  }
}

const STILL_RUNNING = {
  en: 'Still running after two simulated minutes. It goes on as the clock moves (:wait 10m), and Ctrl+C stops it.',
  ko: '시뮬레이션 시간으로 2분이 지났지만 아직 실행 중입니다. 시계가 흐르면(:wait 10m) 계속되고, Ctrl+C로 멈출 수 있습니다.',
};
