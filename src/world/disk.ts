interface File {
  content: string;
  syncedBytes: number;
}

/** One host's files. What was written outlives a killed process; only what was synced outlives a power cut. */
export class Disk {
  private readonly files = new Map<string, File>();

  read(path: string): string | undefined {
    return this.files.get(path)?.content;
  }

  append(path: string, bytes: string): void {
    const file = this.files.get(path);
    if (file) file.content += bytes;
    else this.files.set(path, { content: bytes, syncedBytes: 0 });
  }

  sync(path: string): void {
    const file = this.files.get(path);
    if (file) file.syncedBytes = file.content.length;
  }

  /** Replaces a file in one step, as writing a temporary file, syncing and renaming it does. */
  replace(path: string, bytes: string): void {
    this.files.set(path, { content: bytes, syncedBytes: bytes.length });
  }

  losePower(): void {
    for (const file of this.files.values()) file.content = file.content.slice(0, file.syncedBytes);
  }
}
