import { Lab } from '../../lab/lab.ts';
import { isBare, liveInputs } from '../../lab/log.ts';
import { WorkLimitError } from '../../lab/run.ts';
import type { Input, Log, Scenario } from '../../lab/scenario.ts';
import type { LabOutput } from '../../lab/terminal.ts';
import { type LabStatus, statusOf } from '../../lab/views/status.ts';
import { warmCommonCommands } from '../../lab/views/warm.ts';
import { reportProgress } from './pulse.ts';
import { VIEWS, type ViewName } from './views.ts';

/** What has changed in a lab since the page last heard from it. */
export interface Update {
  /** The lab was replayed, so `inputs` and `outputs` replace the earlier ones. */
  readonly replayed: boolean;
  readonly inputs: readonly Input[];
  readonly outputs: readonly LabOutput[];
  readonly status: LabStatus;
}

const WARM_DELAY_MS = 500;

/** A lab, as the page calls it. Each call must finish before the next begins. */
class LabHost {
  private lab!: Lab;
  private sent = { generation: -1, inputs: 0, outputs: 0 };
  /** Where the running input stands among those that make up the job. */
  private job = { done: 0, total: 1 };
  private warming: ReturnType<typeof setTimeout> | undefined;

  start(scenario: Scenario, log: Log, maxWork: number | undefined): Promise<Update> {
    return this.update(liveInputs(log.inputs).length, async () => {
      this.lab = await Lab.start(scenario, log, {
        maxWork,
        onProgress: (share) => reportProgress((this.job.done + share) / this.job.total),
        onReplayed: (done, total) => {
          this.job = { done, total };
          reportProgress(done / total);
        },
      });
    });
  }

  async enter(line: string, client: number | undefined): Promise<Update> {
    const inputCount = isBare(line, ':undo') ? liveInputs(this.lab.log.inputs).length - 1 : 1;
    const update = await this.update(inputCount, () => this.lab.enter(line, client));
    this.warming ??= setTimeout(warmCommonCommands, WARM_DELAY_MS);
    return update;
  }

  advance(durationMs: number): Promise<Update> {
    return this.update(1, () => this.lab.advance(durationMs));
  }

  async view(name: ViewName, query: unknown): Promise<unknown> {
    return (await VIEWS[name]())(this.lab.run, query as never);
  }

  private async update(inputCount: number, change: () => Promise<void>): Promise<Update> {
    this.job = { done: 0, total: Math.max(inputCount, 1) };
    try {
      await change();
    } catch (error) {
      // Only an error's name and message reach the page.
      throw error instanceof WorkLimitError ? Object.assign(error, { name: 'WorkLimitError' }) : error;
    }
    const { generation, log, run } = this.lab;
    const replayed = generation !== this.sent.generation;
    const inputs = log.inputs.slice(replayed ? 0 : this.sent.inputs);
    const outputs = run.outputs.slice(replayed ? 0 : this.sent.outputs);
    this.sent = { generation, inputs: log.inputs.length, outputs: run.outputs.length };
    return { replayed, inputs, outputs, status: statusOf(run) };
  }
}

export const labHost = new LabHost();
