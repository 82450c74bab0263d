import { computed, signal } from '@preact/signals';
import { EditedFile } from '../editor/edited-file.ts';
import type { Work } from '../storage/work.ts';

const GOES_BACK = /^\s*:(undo|reset|rewind|client)\b/i;

/** `redis.conf` in the editor. The lab has the file too, and `CONFIG REWRITE`, `:conf` and `:undo` change it there. */
export class ConfFile extends EditedFile {
  private readonly onDisk = signal('');
  readonly unwritten = computed(() => this.text.value !== this.onDisk.value);

  /** With several nodes: whose file this is, and each one's as it was first seen. */
  private port: number | undefined;
  private readonly firstSeen = new Map<number, string>();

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
  followDisk(text: string, replayed: boolean, port?: number): void {
    const typed = this.work.draft.answer !== '';
    const unlogged = typed && (replayed || this.unwritten.peek());
    const moved = port !== (this.port ?? port);
    // One node's text must never be written to another, so it is put aside as a version of its own.
    if (unlogged && moved) this.work.keepCopy();
    const keeps = unlogged && !moved;
    if (port !== undefined) this.turnTo(port, text);
    this.onDisk.value = text;
    if (keeps || text === this.text.peek()) return;
    this.text.value = text;
    if (typed) void this.work.save({ answer: '' });
  }

  private turnTo(port: number, text: string): void {
    if (!this.firstSeen.has(port)) this.firstSeen.set(port, text);
    this.starter.value = this.firstSeen.get(port)!;
    this.port = port;
  }
}
