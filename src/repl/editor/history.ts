const MAX_LINES = 1000;

/** Earlier lines, and a place among them. */
export class History {
  private lines: string[] = [];
  /** How far back the place is: 0 is the line being typed. */
  private depth = 0;
  private unfinished = '';
  private followed = '';

  /** Takes over the lines that someone else keeps, whenever they have changed. */
  follow(lines: readonly string[]): void {
    const version = `${lines.length} ${lines.at(-1)}`;
    if (version === this.followed) return;
    this.followed = version;
    this.lines = [];
    for (const line of lines.slice(-MAX_LINES)) this.add(line);
    this.rewind();
  }

  add(line: string): void {
    if (line.trim() !== '' && line !== this.lines.at(-1) && this.lines.push(line) > MAX_LINES) this.lines.shift();
    this.rewind();
  }

  /** Returns to the line being typed. */
  rewind(): void {
    this.depth = 0;
  }

  /** The line one step older or newer. Coming back to the newest gives what was being typed. */
  step(direction: 'older' | 'newer', current: string): string {
    if (this.depth === 0) this.unfinished = current;
    const depth = this.depth + (direction === 'older' ? 1 : -1);
    if (depth < 0 || depth > this.lines.length) return current;
    this.depth = depth;
    return depth === 0 ? this.unfinished : this.lines.at(-depth)!;
  }

  /** The different lines that contain `query` in any letter case, newest first. */
  matches(query: string): string[] {
    const lower = query.toLowerCase();
    return query === ''
      ? []
      : [...new Set(this.lines.toReversed())].filter((line) => line.toLowerCase().includes(lower));
  }
}
