import { computed, signal } from '@preact/signals';
import { EditedFile } from '../editor/edited-file.ts';
import type { Work } from '../storage/work.ts';

const GOES_BACK = /^\s*:(undo|reset|client)\b/i;

/** `redis.conf` in the editor. The lab has the file too, and `CONFIG REWRITE`, `:conf` and `:undo` change it there. */
export class ConfFile extends EditedFile {
  private readonly onDisk = signal('');
  readonly unwritten = computed(() => this.text.value !== this.onDisk.value);

  constructor(starter: string, work: Work) {
    super('redis.conf', starter, work);
    this.onDisk.value = starter;
  }

  /** Edits reach the disk ahead of the next input, so that nothing ever acts on an older file. */
  override inputAheadOf(line: string): string | undefined {
    if (!this.unwritten.peek() || GOES_BACK.test(line)) return undefined;
    this.onDisk.value = this.text.peek();
    return `:conf ${JSON.stringify(this.text.peek())}`;
  }

  /** Shows what the lab has, unless that would take away text which is not in the lab's log. */
  followDisk(text: string, replayed: boolean): void {
    const typed = this.work.draft.answer !== '';
    const keeps = typed && (replayed || this.unwritten.peek());
    this.onDisk.value = text;
    if (keeps || text === this.text.peek()) return;
    this.text.value = text;
    if (typed) void this.work.save({ answer: '' });
  }
}
