import { computed, signal } from '@preact/signals';
import type { Work } from '../storage/work.ts';

type FileName = 'app.ts' | 'redis.conf';

/** A line to draw attention to: the one behind a step of a diagram, or the one that broke. */
export interface LineMark {
  readonly line: number;
  readonly tone: 'step' | 'problem';
  readonly message?: string;
}

/** The file that the learner edits in an exercise. Every change is saved, as the draft's answer. */
export abstract class EditedFile {
  readonly name: FileName;
  readonly text = signal('');
  readonly mark = signal<LineMark | undefined>(undefined);
  readonly untouched = computed(() => this.text.value === this.starter.value);
  /** What a reset replaced. It is stored as a version of its own, so it outlives the page too. */
  readonly beforeReset = signal<{ readonly text: string; discard(): Promise<void> } | undefined>(undefined);
  protected readonly work: Work;
  protected readonly starter = signal('');

  constructor(name: FileName, starter: string, work: Work) {
    this.name = name;
    this.starter.value = starter;
    this.work = work;
    this.text.value = work.draft.answer || starter;
  }

  /** The input that gives the lab this file, if it needs that before this line. */
  abstract inputAheadOf(line: string): string | undefined;

  edit(text: string): void {
    if (text === this.text.peek()) return;
    this.text.value = text;
    // An empty answer stands for the starter.
    const saved = this.work.save({ answer: text || '\n' });
    const before = this.beforeReset.peek();
    if (before?.text !== text) return;
    this.beforeReset.value = undefined;
    void saved.then(before.discard);
  }

  reset(): void {
    if (this.untouched.peek()) return;
    this.beforeReset.value = { text: this.text.peek(), discard: this.work.keepCopy() };
    this.edit(this.starter.peek());
  }
}
