import { batch, computed, signal } from '@preact/signals';
import { clientNamed } from '../../lab/controls/control.ts';
import { afterReset, isBare, liveInputs, rewindTarget, withoutLastInput } from '../../lab/log.ts';
import { EMPTY_LOG, type Log, type Scenario } from '../../lab/scenario.ts';
import { firstPortOf } from '../../lab/topology.ts';
import type { KeyChange } from '../../lab/views/recent-changes.ts';
import type { LabStatus } from '../../lab/views/status.ts';
import type { Work } from '../storage/work.ts';
import type { Update } from '../worker/lab-host.ts';
import { SupervisedWorker, WorkerEnded } from '../worker/supervised-worker.ts';
import type { ViewName, ViewQuery, ViewResult } from '../worker/views.ts';
import { Screens } from './screens.ts';

export interface LabSetup {
  readonly scenario: Scenario;
  /** Where the log comes from and is saved. Without it, nothing is saved. */
  readonly work?: Work;
  readonly log?: Log;
  readonly maxWork?: number;
  /** An input that must go ahead of this line, such as the editor's code ahead of a call. */
  ahead?(line: string): string | undefined;
}

export interface Pause {
  readonly why: 'unfinished' | 'crashed' | 'hung' | 'cancelled' | 'too-much-work';
  readonly detail: string;
}

/** A replay, or the input that is being run. */
export interface Activity {
  readonly line: string | undefined;
  readonly share: number | undefined;
}

const SHOW_EVERY_MS = 100;

type LabWorker = SupervisedWorker<'lab'>;

/** The page's side of a lab in a worker: it queues the calls, keeps the log, and recovers when the worker is lost. */
export class LiveLab {
  readonly scenario: Scenario;
  readonly screens: Screens;
  readonly status = signal<LabStatus | undefined>(undefined);
  readonly started = computed(() => this.status.value !== undefined);
  readonly currentClient = computed(() => this.status.value?.currentClient ?? 1);
  readonly trafficRuns = computed(() => this.status.value?.trafficRuns ?? 0);
  readonly server = computed(() => this.status.value?.server);
  /** The node that the current terminal is on. */
  readonly port = computed(() => this.status.value?.port ?? firstPortOf(this.scenario.topology));
  /** Unlike the status, it stays the same while the clock ticks. */
  readonly nodes = signal<LabStatus['nodes']>([]);
  readonly hasSeveralNodes = computed(
    () => this.nodes.value.length > 1 || (this.scenario.topology ?? 'standalone') !== 'standalone',
  );
  /** Whether the clock follows the wall clock, and how many times as fast. */
  readonly playing = signal(false);
  readonly speed = signal(1);
  readonly inputs = signal(EMPTY_LOG.inputs);
  /** What the last input to change anything changed. It outlasts inputs that only read. */
  lastChanges: LabStatus['changes'] = [];
  /** The learner's own latest write, whichever line of a paste made it. */
  lastWrite: KeyChange | undefined;
  readonly pause = signal<Pause | undefined>(undefined);
  readonly activity = signal<Activity | undefined>(undefined);
  /** Inputs and replays that are not yet both run and saved. */
  readonly pending = signal(0);
  /** Changes whenever a view could answer differently. */
  readonly revision = computed(() => `${this.updates.value} ${this.status.value?.revision}`);
  private readonly updates = signal(0);
  private readonly setup: LabSetup;
  private worker: LabWorker | undefined;
  private endMs = 0;
  private queue: Promise<unknown> = Promise.resolve();
  private queued = 0;
  /** A paste is drawn and saved many lines at a time, since either costs far more than running a line. */
  private readonly unshown: Update[] = [];
  private showTimer: ReturnType<typeof setTimeout> | undefined;
  /** Lines pasted after a `:client` arrive from the old terminal, and are meant for the new one. */
  private redirect: { readonly from: number | undefined; readonly to: number } | undefined;

  constructor(setup: LabSetup) {
    const log = setup.work?.draft.log ?? setup.log ?? EMPTY_LOG;
    this.setup = setup;
    this.scenario = setup.scenario;
    this.screens = new Screens(setup.scenario, log);
    this.setLog(log);
    if (setup.work?.draft.unfinished) this.pause.value = { why: 'unfinished', detail: '' };
    else this.replay();
  }

  get log(): Log {
    return { inputs: this.inputs.peek(), endMs: this.endMs };
  }

  /** The learner is to find a cause, which no panel may name. */
  get isDrill(): boolean {
    return (this.scenario.answers?.length ?? 0) > 0;
  }

  get hasWorker(): boolean {
    return this.worker !== undefined;
  }

  get idle(): boolean {
    return this.queued === 0 && this.hasWorker;
  }

  /** Queues one line, for the given client or else the current one. With `port`, a client that is elsewhere connects there first. */
  enter(line: string, from?: number, port?: number): void {
    const ahead = this.setup.ahead?.(line);
    if (ahead !== undefined) this.send(ahead, from);
    this.screens.remember(line);
    if (port !== undefined)
      this.send(`:connect ${port}`, from, (status, client) => status.clientPorts[client - 1] !== port);
    this.send(line, from);
  }

  private send(line: string, from: number | undefined, needed?: (status: LabStatus, client: number) => boolean): void {
    const client = this.redirect && this.redirect.from === from ? this.redirect.to : from;
    const to = clientNamed(line);
    if (to !== undefined) this.redirect = { from, to };
    this.track(async (worker) => {
      const status = this.unshown.at(-1)?.status ?? this.status.peek();
      if (status && needed?.(status, client ?? status.currentClient) === false) return;
      this.activity.value = { line, share: undefined };
      try {
        this.unshown.push(await worker.call('enter', line, to === undefined ? client : undefined));
      } catch (error) {
        return this.fail(worker, error, { line, client });
      }
      if (this.pending.peek() === 1) await this.showInputs();
      else this.showTimer ??= setTimeout(() => this.showInputs(), SHOW_EVERY_MS);
    });
  }

  advance(durationMs: number): void {
    this.enqueue(async (worker) => {
      try {
        this.apply(await worker.call('advance', durationMs));
      } catch (error) {
        await this.fail(worker, error);
      }
    }).catch(() => {});
  }

  /** Rejects while the lab is paused, or if it is no longer wanted by its turn. */
  view<N extends ViewName>(name: N, query: ViewQuery<N>, wanted?: AbortSignal): Promise<ViewResult<N>> {
    return this.enqueue((worker) => {
      wanted?.throwIfAborted();
      return worker.call('view', name, query) as Promise<ViewResult<N>>;
    });
  }

  /** Resolves once all that is queued now has run. */
  async settled(): Promise<void> {
    await this.queue;
    await this.showInputs();
  }

  /** Gives up the running input and any behind it, or else the running replay. */
  cancel(): void {
    const activity = this.activity.peek();
    if (activity === undefined) return;
    void this.showInputs();
    if (activity.line === undefined) this.halt({ why: 'cancelled', detail: '' });
    else this.replay();
  }

  /** Runs the log from its start in a new worker. */
  replay(): void {
    const { scenario, work, maxWork } = this.setup;
    this.worker?.stop();
    const started: LabWorker = new SupervisedWorker('lab', {
      progress: (share) => {
        const activity = this.activity.peek();
        if (activity) this.activity.value = { ...activity, share };
      },
      // A call that was under way reports the failure itself, along with its input.
      ended: (reason) => void this.queue.then(() => this.fail(started, reason)),
    });
    this.worker = started;
    this.pause.value = undefined;
    this.track(async (worker) => {
      this.activity.value = { line: undefined, share: undefined };
      if (liveInputs(this.log.inputs).length > 0) await work?.amend({ unfinished: true });
      try {
        const update = await worker.call('start', scenario, this.log, maxWork);
        await work?.amend({ unfinished: false });
        this.apply(update);
      } catch (error) {
        await this.fail(worker, error);
      }
    });
  }

  dropLastInput(): void {
    this.replayInstead(withoutLastInput(this.log) ?? EMPTY_LOG);
  }

  /** As `:reset` does, for a lab that cannot take inputs. */
  startOver(): void {
    this.replayInstead(afterReset(this.log));
  }

  saveClock(): void {
    if (this.worker) void this.setup.work?.amend({ log: this.log });
  }

  dispose(): void {
    void this.showInputs();
    // Leaving in the middle of a replay is no sign that it cannot finish.
    if (this.worker) void this.setup.work?.amend({ log: this.log, unfinished: false });
    this.worker?.stop();
    this.worker = undefined;
  }

  private replayInstead(log: Log): void {
    this.setLog(log);
    void this.setup.work?.save({ log });
    this.replay();
  }

  private setLog({ inputs, endMs }: Log): void {
    this.inputs.value = inputs;
    this.endMs = endMs;
  }

  private async showInputs(): Promise<void> {
    clearTimeout(this.showTimer);
    this.showTimer = undefined;
    if (this.unshown.length === 0) return;
    batch(() => {
      for (const update of this.unshown.splice(0)) this.apply(update);
    });
    await this.setup.work?.save({ log: this.log });
  }

  private apply({ replayed, inputs, outputs, status }: Update): void {
    batch(() => {
      if (replayed || inputs.length > 0) {
        this.inputs.value = replayed ? inputs : [...this.inputs.peek(), ...inputs];
        this.updates.value++;
        this.lastWrite = this.ownWrite(status, inputs.at(-1)?.line) ?? (replayed ? undefined : this.lastWrite);
      }
      if (replayed || status.changes.length > 0) this.lastChanges = status.changes;
      this.endMs = status.elapsedMs;
      if (JSON.stringify(status.nodes) !== JSON.stringify(this.nodes.peek())) this.nodes.value = status.nodes;
      this.status.value = status;
      this.screens.show(replayed, outputs, status.clients);
    });
  }

  /** Other applications write too, so beside them only a key that the line names counts. */
  private ownWrite({ changes }: LabStatus, line = ''): KeyChange | undefined {
    const own = changes.filter(({ key }) => this.scenario.background.length === 0 || line.includes(key));
    return own.findLast(({ event }) => event !== 'del' && event !== 'expired') ?? own.at(-1);
  }

  private async fail(worker: LabWorker, error: unknown, input?: { line: string; client?: number }): Promise<void> {
    if (worker !== this.worker) return;
    void this.showInputs();
    const { name, message } = error as Error;
    const hung = error instanceof WorkerEnded && error.why === 'hung';
    const goesBack = (line: string): boolean =>
      isBare(line, ':undo') || isBare(line, ':reset') || rewindTarget({ atMs: this.endMs, line }) !== undefined;
    if (input && !goesBack(input.line)) {
      const switches = input.client !== undefined && input.client !== this.status.peek()?.currentClient;
      const lines = switches ? [`:client ${input.client}`, input.line] : [input.line];
      this.inputs.value = [...this.log.inputs, ...lines.map((line) => ({ atMs: this.endMs, line }))];
      void this.setup.work?.save({ log: this.log });
    }
    if (name === 'WorkLimitError') this.halt({ why: 'too-much-work', detail: '' });
    else this.halt({ why: hung ? 'hung' : 'crashed', detail: message });
    await this.setup.work?.amend({ unfinished: true });
  }

  private halt(pause: Pause): void {
    this.worker?.stop();
    this.worker = undefined;
    this.pause.value = pause;
  }

  private track(job: (worker: LabWorker) => Promise<void>): void {
    this.pending.value = this.pending.peek() + 1;
    void this.enqueue((worker) =>
      job(worker).finally(() => {
        this.activity.value = undefined;
      }),
    )
      .catch(() => {})
      .finally(() => {
        if (--this.pending.value === 0) this.redirect = undefined;
      });
  }

  /** A job is for the worker of the moment it was queued, and is dropped if that one is gone by its turn. */
  private enqueue<T>(job: (worker: LabWorker) => Promise<T>): Promise<T> {
    const { worker } = this;
    this.queued++;
    const result = this.queue
      .then(() => (worker && worker === this.worker ? job(worker) : Promise.reject(new WorkerEnded('stopped'))))
      .finally(() => this.queued--);
    this.queue = result.catch(() => {});
    return result;
  }
}
