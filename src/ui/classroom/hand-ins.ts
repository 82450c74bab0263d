import * as v from 'valibot';
import { liveInputs } from '../../lab/log.ts';
import { type HandIn, HandInSchema, type Work } from '../../protocol/hand-in.ts';
import { MAX_HAND_INS, writeHandInFile } from '../../protocol/hand-in-file.ts';
import type { Progress } from '../storage/progress.ts';
import type { Mark } from '../storage/records.ts';
import { digestOf, randomId } from './ids.ts';
import type { Entry, Journal } from './journal.ts';

const handInsOf = (entries: readonly Entry[]): HandIn[] =>
  entries.flatMap(({ note }) => (note.type === 'handIn' ? [note.handIn] : []));

/** Turns a learner's attempts into hand-ins, each once. */
export class HandIns {
  private readonly journal: Journal;
  private readonly progress: Progress;

  constructor(journal: Journal, progress: Progress) {
    this.journal = journal;
    this.progress = progress;
  }

  /** Without those that the room would not take. */
  of(exercise: string): HandIn[] {
    const taken = this.journal.entries.value.filter(({ state }) => state === 'waiting' || state === 'sent');
    return handInsOf(taken).filter((handIn) => handIn.exercise === exercise);
  }

  claimsPass(exercise: string): boolean {
    return this.of(exercise).some(({ claimsPass }) => claimsPass);
  }

  /** Checking the same answer again is no new attempt. A pass has the same id in every tab and on every device. */
  async add(exercise: string, given: Work, claimsPass: boolean): Promise<void> {
    const work = withinFormat(given);
    if (!claimsPass && (work.answer.length === 0 || digestOf(this.of(exercise).at(-1)?.work ?? 0) === digestOf(work)))
      return;
    const id = claimsPass ? digestOf([exercise, work]) : randomId();
    const solutionViewed = this.progress.marks.peek().get(exercise)?.solutionViewed ?? false;
    await this.journal.add(id, { type: 'handIn', handIn: { id, exercise, work, claimsPass, solutionViewed } });
  }

  /** For passes from before the class, from an import, or from a tab that closed before it could note them. */
  async addPasses(exercises: readonly string[]): Promise<void> {
    for (const exercise of exercises) {
      const pass = this.progress.marks.peek().get(exercise)?.pass;
      if (pass === undefined || this.claimsPass(exercise)) continue;
      const work = await this.workOf(exercise, pass);
      if (!this.claimsPass(exercise)) await this.add(exercise, work, true);
    }
  }

  /** If there are too many, the oldest failures are left out. */
  fileFor(course: string, learner: { id: string; name: string }, exercises: readonly string[]): string {
    const all = handInsOf(this.journal.entries.peek()).filter(({ exercise }) => exercises.includes(exercise));
    let surplus = all.length - MAX_HAND_INS;
    const handIns = all.filter(({ claimsPass }) => claimsPass || surplus-- <= 0);
    return writeHandInFile({ course, learner, handIns });
  }

  /** A mark holds the lines without their times, which a verdict may depend on. A draft may still have them. */
  private async workOf(exercise: string, { answer, seed }: NonNullable<Mark['pass']>): Promise<Work> {
    const count = answer.split('\n').length;
    const inputs = (await this.progress.draftsAt(exercise))
      .map(({ log }) => liveInputs(log.inputs).slice(0, count))
      .find((each) => each.length > 0 && linesOf(each) === answer);
    return { answer: inputs ?? answer, seed };
  }
}

const linesOf = (inputs: Exclude<Work['answer'], string>): string => inputs.map(({ line }) => line).join('\n');

/** More inputs than a hand-in may list go as text. */
function withinFormat({ answer, seed }: Work): Work {
  const fits = typeof answer === 'string' || v.is(HandInSchema.entries.work, { answer });
  return { answer: fits ? answer : linesOf(answer), ...(seed !== undefined && { seed }) };
}
