import type { Clock } from './clock.ts';

const DEFAULT_CAPACITY_BYTES = 2 * 1024 ** 3;
/** A JavaScript string cannot be much longer. */
const MAX_TEXT_BYTES = 500 * 1024 ** 2;
/** Linux writes a changed page out by itself once it is this old. */
const WRITEBACK_MS = 30_000;
const MAX_JOURNAL_LINES = 1000;

interface File {
  text: string;
  /** Stands for bytes that nobody needs to see. */
  readonly object?: object;
  bytes: number;
  syncedBytes: number;
  unsyncedSinceMs?: number | undefined;
}

/** One host's files. What was written outlives a killed process; only what was synced outlives a power cut. */
export class Disk {
  capacityBytes = DEFAULT_CAPACITY_BYTES;
  /** Something else has taken all free space, or the file system has gone read-only. */
  fault: 'full' | 'read-only' | undefined;
  /** Settings and logs are on a partition of their own, which no fault reaches. */
  readonly systemFiles = new Map<string, string>();
  readonly journal: string[] = [];
  private readonly clock: Clock;
  private readonly files = new Map<string, File>();

  constructor(clock: Clock) {
    this.clock = clock;
  }

  get usedBytes(): number {
    let used = 0;
    for (const { bytes } of this.files.values()) used += bytes;
    return used;
  }

  list(): { path: string; bytes: number }[] {
    return [...this.files.keys()].sort().map((path) => ({ path, bytes: this.sizeOf(path) }));
  }

  sizeOf(path: string): number {
    return this.files.get(path)?.bytes ?? 0;
  }

  read(path: string): string | undefined {
    return this.files.get(path)?.text;
  }

  readObject(path: string): object | undefined {
    return this.files.get(path)?.object;
  }

  /** Why that many more bytes cannot be written, in the operating system's words. */
  obstacle(bytes: number): string | undefined {
    if (this.fault === 'read-only') return 'Read-only file system';
    const fits = this.fault !== 'full' && this.usedBytes + bytes <= this.capacityBytes;
    return fits ? undefined : 'No space left on device';
  }

  /** Writes all of the text, or else none of it and tells why. */
  append(path: string, text: string): string | undefined {
    const file = this.files.get(path) ?? { text: '', bytes: 0, syncedBytes: 0 };
    const obstacle = file.bytes + text.length > MAX_TEXT_BYTES ? 'File too large' : this.obstacle(text.length);
    if (obstacle !== undefined) return obstacle;
    this.files.set(path, file);
    this.writeBack(file);
    file.text += text;
    file.bytes += text.length;
    file.unsyncedSinceMs ??= this.clock.unixMs;
    return undefined;
  }

  sync(path: string): void {
    const file = this.files.get(path);
    if (file !== undefined) markSynced(file);
  }

  /** Replaces a file in one step, as writing a temporary file, syncing and renaming it does. Ask `obstacle` first. */
  replace(path: string, text: string): void {
    this.files.set(path, { text, bytes: text.length, syncedBytes: text.length });
  }

  /** Like `replace`, with an object that must never change again in place of the bytes. */
  replaceWithObject(path: string, object: object, bytes: number): void {
    this.files.set(path, { text: '', object, bytes, syncedBytes: bytes });
  }

  rename(from: string, to: string): void {
    const file = this.files.get(from);
    this.files.delete(from);
    if (file !== undefined) this.files.set(to, file);
  }

  remove(path: string): void {
    this.files.delete(path);
  }

  log(line: string): void {
    if (this.journal.push(line) > MAX_JOURNAL_LINES) this.journal.shift();
  }

  /** `keptShare` of each file's unsynced bytes happened to reach the disk in time. */
  losePower(keptShare = 0): void {
    for (const [path, file] of this.files) {
      this.writeBack(file);
      const { text, bytes, syncedBytes } = file;
      const keptBytes = syncedBytes + Math.floor((bytes - syncedBytes) * keptShare);
      if (syncedBytes < bytes) this.replace(path, text.slice(0, keptBytes));
    }
  }

  private writeBack(file: File): void {
    const { unixMs } = this.clock;
    if (unixMs - (file.unsyncedSinceMs ?? unixMs) >= WRITEBACK_MS) markSynced(file);
  }
}

function markSynced(file: File): void {
  file.syncedBytes = file.bytes;
  file.unsyncedSinceMs = undefined;
}
