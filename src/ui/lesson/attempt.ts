import { signal } from '@preact/signals';
import type { Exercise } from '../../course/exercise.ts';
import type { Verdict } from '../../course/grading/verdict.ts';
import { liveInputs } from '../../lab/log.ts';
import type { Work as Answer } from '../../protocol/hand-in.ts';
import { classroom } from '../classroom/current.ts';
import { CodeFile } from '../code/code-file.ts';
import { ConfFile } from '../conf/conf-file.ts';
import type { EditedFile } from '../editor/edited-file.ts';
import type { Progress } from '../storage/progress.ts';
import type { Work } from '../storage/work.ts';
import { LiveLab } from '../workbench/live-lab.ts';
import { SupervisedWorker, WorkerEnded } from '../worker/supervised-worker.ts';
import { editedName } from './edited-name.ts';

export type Pane = 'lesson' | 'editor' | 'lab';

/** Which of a drill's variations is open. */
export interface Variation {
  /** From 1. */
  readonly number: number;
  readonly count: number;
  next(): void;
}

/** A learner at work on one exercise: its lab, its grader and the latest verdict. */
export class Attempt {
  readonly exercise: Exercise;
  readonly work: Work;
  readonly lab: LiveLab;
  readonly variation: Variation | undefined;
  readonly file: EditedFile | undefined;
  /** The file, or the answer to a question, as it was for the verdict. */
  gradedText = '';
  readonly solutionShown = signal(false);
  /** Where there is an editor, and room for only one thing. */
  readonly front = signal<Pane>('lesson');
  readonly verdict = signal<Verdict | undefined>(undefined);
  readonly grading = signal(0);
  /** How much of the grader's job is done. */
  readonly share = signal<number | undefined>(undefined);
  /** Why there is no verdict. */
  readonly failure = signal<{ readonly hung: boolean; readonly detail: string } | undefined>(undefined);
  private readonly progress: Progress;
  private grader: SupervisedWorker<'grader'> | undefined;
  private disposed = false;

  constructor(exercise: Exercise, work: Work, progress: Progress, variation: Variation | undefined) {
    this.variation = variation;
    this.exercise = exercise;
    this.work = work;
    this.progress = progress;
    this.file = fileOf(exercise, work);
    this.lab = new LiveLab({ scenario: exercise.scenario, work, ahead: (line) => this.file?.inputAheadOf(line) });
    // A terminal has a verdict after every line. Elsewhere, each one was asked for.
    if (exercise.kind !== 'terminal')
      this.verdict.subscribe((verdict) => verdict?.passed === false && this.handIn(this.gradedText, false));
  }

  /** The answer as it stands, in the form that a class takes. */
  get answer(): Answer {
    const { exercise, lab, file, work } = this;
    return this.seeded(
      exercise.kind === 'terminal' ? liveInputs(lab.log.inputs) : (file?.text.peek() ?? work.draft.answer),
    );
  }

  /** Tells the learner's class, if they are in one. */
  handIn(answer: Answer['answer'], passed: boolean): void {
    classroom.peek()?.noteAttempt(this.exercise.id, this.seeded(answer), passed);
  }

  /** Puts a job to the grader, started on first use. If it fails, `failure` says why and the next job gets a new one. */
  async ask<T>(job: (grader: SupervisedWorker<'grader'>) => Promise<T>): Promise<T | undefined> {
    if (this.disposed) return undefined;
    this.grader ??= new SupervisedWorker('grader', {
      progress: (share) => {
        this.share.value = share;
      },
      ended: () => this.stopGrading(),
    });
    this.share.value = undefined;
    this.grading.value = this.grading.peek() + 1;
    this.failure.value = undefined;
    try {
      return await job(this.grader);
    } catch (error) {
      if (error instanceof WorkerEnded && error.why === 'stopped') return undefined;
      this.stopGrading();
      this.failure.value = {
        hung: error instanceof WorkerEnded && error.why === 'hung',
        detail: (error as Error).message,
      };
      return undefined;
    } finally {
      this.grading.value--;
    }
  }

  /** Writes any edits to the lab, as the next input would. */
  async writeFile(): Promise<void> {
    const input = this.file?.inputAheadOf('');
    if (input === undefined) return;
    this.lab.enter(input);
    await this.lab.settled();
  }

  stopGrading(): void {
    this.grader?.stop();
    this.grader = undefined;
  }

  pass(given: Answer['answer']): Promise<void> {
    const { id, scenario } = this.exercise;
    const answer = typeof given === 'string' ? given : given.map(({ line }) => line).join('\n');
    this.handIn(given, true);
    const pass = { atMs: Date.now(), answer, ...(this.variation && { seed: scenario.seed }) };
    return this.progress.mark(id, { pass });
  }

  dispose(): void {
    this.disposed = true;
    this.lab.dispose();
    this.stopGrading();
  }

  private seeded(answer: Answer['answer']): Answer {
    return { answer, seed: this.variation && this.exercise.scenario.seed };
  }
}

function fileOf(exercise: Exercise, work: Work): EditedFile | undefined {
  if (exercise.kind === 'code') return new CodeFile(exercise.starter, work);
  return editedName(exercise) && new ConfFile(exercise.scenario.conf!, work);
}
