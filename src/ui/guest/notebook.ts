import { computed, signal } from '@preact/signals';
import type { Localized } from '../../catalog/localized.ts';
import { type Example, type Group, goesBack } from '../../course/docs-examples/example.ts';
import { type Cue, cuesOf, outputsBySteps, play, printedBy, type Step } from '../../course/docs-examples/play.ts';
import { isBare } from '../../lab/log.ts';
import { linesOf } from '../../lab/scenario.ts';
import type { LabOutput } from '../../lab/terminal.ts';
import type { Reply, Request, Show } from '../../protocol/embed.ts';
import { causeOf, Refusal } from '../common/refusal.ts';
import { LiveLab } from '../workbench/live-lab.ts';
import { driverOf, settled } from './driver.ts';
import type { Content, Host } from './host.ts';
import { asLines, asSession, rewound, type Session } from './session.ts';
import { Turns } from './turns.ts';

const SESSION = 'session';
const TICK_MS = 250;
/** A longer gap means that the tab was hidden or the lab was busy, and is not made up for. */
const MAX_TICK_MS = 1000;
const SHOW_EVERY_MS = 200;

const placeOf = ({ block, cell }: Cue): string => `${block} ${cell}`;

/** The replies among a step's outputs from an index on. Those after a further echo answer a panel's button. */
function repliesIn(outputs: readonly LabOutput[], from: number, line: string): Reply[] {
  const ownEcho = outputs.find(({ kind }) => kind === 'echo');
  let command = line;
  return outputs.flatMap((output, at) => {
    if (output.kind === 'echo' && output !== ownEcho) command = output.line;
    return at < from ? [] : printedBy([output]).map((printed) => ({ command, ...printed }));
  });
}

/** One example on a server that others may share. What the reader types becomes more lines of the example. */
export class Notebook implements Content {
  readonly block: number;
  readonly example: Example;
  readonly group: Group;
  readonly session = computed(() => asSession(this.sharedSession.value));
  readonly lines = computed(() => this.editsOf(this.block) ?? this.example.entries.map(({ line }) => line));
  /** It stays once its worker is gone, so that a panel keeps its picture. */
  readonly lab = signal<LiveLab | undefined>(undefined);
  readonly awake = signal(false);
  readonly jobs = signal(0);
  readonly failure = signal<Localized | undefined>(undefined);
  private readonly sharedSession = computed(() => this.host.shared.value.get(SESSION));
  private readonly host: Host;
  private readonly serial: number;
  private readonly turns: Turns;
  private ticking: ReturnType<typeof setInterval> | undefined;
  /** Of the job that is running. */
  private replies: Reply[] = [];
  private disposed = false;

  constructor(host: Host, { serial, index }: Show, group: Group, example: Example) {
    this.host = host;
    this.serial = serial;
    this.block = index;
    this.group = group;
    this.example = example;
    this.turns = new Turns(host, () => this.sleep());
  }

  serve(request: Request): Promise<readonly Reply[]> {
    if (request.type === 'enter') return this.enter(request.line);
    if (request.type === 'rest') return this.turns.rest().then(() => []);
    return request.type === 'run' ? this.run() : this.reset();
  }

  edit(cell: number, line: string): void {
    this.setLines(this.lines.peek().with(cell, line));
  }

  /** Also takes back the time since the last line, so a key does not expire between two blocks while someone reads. */
  run(): Promise<readonly Reply[]> {
    return this.job(() => {
      this.host.post({ type: 'run' });
      this.resumeClock();
      this.rewind((step) => step.block === this.block || this.isStale(step));
      return this.catchUp();
    });
  }

  enter(text: string): Promise<readonly Reply[]> {
    if (isBare(text, ':reset')) return this.reset();
    return this.job(async () => {
      if (!isBare(text, ':undo') && linesOf(text).some(goesBack)) {
        throw new Refusal(
          'Nothing was run. Here only :undo and :reset go back in time, each on its own.',
          '아무것도 실행하지 않았습니다. 여기서는 :undo나 :reset을 단독으로 입력해야만 되돌릴 수 있습니다.',
        );
      }
      const lines = this.lines.peek();
      const undone = lines.slice(0, Math.max(lines.length - 1, this.example.entries.length));
      await this.bringUpToDate(lines);
      // The example may have had to run first, and its replies are not this line's.
      this.replies.length = 0;
      try {
        await this.bringUpToDate(isBare(text, ':undo') ? undone : [...lines, ...linesOf(text)]);
      } catch (error) {
        // Or the line that was stopped would run again ahead of the next.
        const lastRun = this.session.peek().steps.findLast(({ block }) => block === this.block)?.cell ?? -1;
        this.setLines(this.lines.peek().slice(0, Math.max(lastRun + 1, lines.length)));
        throw error;
      }
    });
  }

  reset(): Promise<readonly Reply[]> {
    return this.job(async () => {
      this.rewind((step) => step.block === this.block);
      this.host.share(this.serial, String(this.block), undefined);
      this.lab.value = undefined;
      this.host.post({ type: 'reset' });
    });
  }

  /** Brings the server to this frame, for a panel to look at. */
  wake(): Promise<readonly Reply[]> {
    return this.job(async () => this.publish(await this.open(), this.session.peek().steps));
  }

  /** A panel's Next event pauses it. */
  resumeClock(): void {
    const lab = this.lab.peek();
    if (lab) lab.playing.value = true;
  }

  /** Gives up a line that takes too long. */
  stop(): void {
    this.lab.peek()?.dispose();
  }

  dispose(): void {
    this.disposed = true;
    this.close();
  }

  private job(work: () => Promise<void>): Promise<readonly Reply[]> {
    this.jobs.value++;
    return this.turns
      .take(async () => {
        this.failure.value = undefined;
        const replies: Reply[] = [];
        this.replies = replies;
        try {
          await work();
        } catch (error) {
          this.rewind(() => false);
          this.failure.value = causeOf(error);
          throw error;
        } finally {
          this.replies = [];
        }
        return replies;
      })
      .finally(() => this.jobs.value--);
  }

  private editsOf(block: number): readonly string[] | undefined {
    return asLines(this.host.shared.value.get(String(block)));
  }

  private setLines(lines: readonly string[]): void {
    this.host.share(this.serial, String(this.block), lines);
  }

  /** The lines of this block and of those before it. */
  private cues(): Cue[] {
    const edits = new Map<number, readonly string[]>();
    for (let block = 0; block <= this.block; block++) {
      const lines = this.editsOf(block);
      if (lines) edits.set(block, lines);
    }
    return cuesOf(this.group, edits).filter(({ block }) => block <= this.block);
  }

  /** Whether the reader has changed the line since it ran. */
  private isStale({ block, cell, line }: Step): boolean {
    const edits = block <= this.block && cell >= 0 ? this.editsOf(block) : undefined;
    return edits !== undefined && edits[cell] !== line;
  }

  private async bringUpToDate(lines: readonly string[]): Promise<void> {
    this.setLines(lines);
    if (this.session.peek().steps.some((step) => this.isStale(step))) this.rewind((step) => this.isStale(step));
    await this.catchUp();
  }

  private rewind(isFirstToGo: (step: Step) => boolean): void {
    const session = this.session.peek();
    const first = session.steps.findIndex(isFirstToGo);
    this.close();
    this.share(rewound(session, first < 0 ? session.steps.length : first));
  }

  /** Runs each line up to the end of this block that has not yet run. */
  private async catchUp(): Promise<void> {
    const lab = await this.open();
    const steps = [...this.session.peek().steps];
    const done = new Set(steps.map(placeOf));
    let shownMs = performance.now();
    for (const cue of this.cues().filter((cue) => !done.has(placeOf(cue)))) {
      steps.push(await play(driverOf(lab), steps, cue));
      if (performance.now() - shownMs < SHOW_EVERY_MS) continue;
      this.publish(lab, steps);
      shownMs = performance.now();
    }
    this.publish(lab, steps);
  }

  private async open(): Promise<LiveLab> {
    if (this.disposed) throw new Error('The example has changed.');
    const isOpen = this.awake.peek();
    const lab = isOpen
      ? this.lab.peek()!
      : new LiveLab({ scenario: this.group.scenario, log: this.session.peek().log });
    lab.playing.value = this.lab.peek()?.playing.peek() ?? true;
    this.lab.value = lab;
    await settled(lab);
    this.awake.value = true;
    this.ticking ??= this.followWallClock(lab);
    return lab;
  }

  private followWallClock(lab: LiveLab): ReturnType<typeof setInterval> {
    let lastMs = performance.now();
    let seen = lab.screens.clients.peek();
    return setInterval(() => {
      const passedMs = Math.floor(performance.now() - lastMs);
      lastMs += passedMs;
      if (document.hidden || this.jobs.peek() > 0 || !lab.idle) return;
      if (seen !== lab.screens.clients.peek()) this.publish(lab, this.session.peek().steps);
      seen = lab.screens.clients.peek();
      if (lab.playing.peek()) lab.advance(Math.min(passedMs, MAX_TICK_MS));
    }, TICK_MS);
  }

  private sleep(): void {
    if (this.awake.peek()) this.publish(this.lab.peek()!, this.session.peek().steps);
    this.close();
  }

  private close(): void {
    clearInterval(this.ticking);
    this.ticking = undefined;
    this.lab.peek()?.dispose();
    this.awake.value = false;
  }

  private publish(lab: LiveLab, steps: readonly Step[]): void {
    const outputs = outputsBySteps(driverOf(lab), steps);
    const earlier = this.session.peek().outputs;
    this.share({ log: lab.log, steps: [...steps], outputs, clients: lab.screens.clients.peek() });
    for (const [at, { block, cell, line }] of steps.entries()) {
      if (cell < 0) continue;
      for (const reply of repliesIn(outputs[at]!, earlier[at]?.length ?? 0, line)) {
        if (block === this.block) this.replies.push(reply);
        this.host.post({ type: 'reply', index: block, reply });
      }
    }
  }

  private share(session: Session): void {
    this.host.share(this.serial, SESSION, session);
  }
}
