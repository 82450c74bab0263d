import { type Bytes, bytesToText } from '../../resp/bytes.ts';
import type { Reply } from '../../resp/reply.ts';
import type { ReplOutput } from '../output.ts';
import { note, printed, SCREEN_LIMIT, withCommas } from '../present.ts';
import type { Command } from './mode.ts';

const MAX_WARNINGS = 20;

/** What a mode prints: lines as it goes, which a screen may cut, and a summary, which is always shown. */
export class Report {
  /** The replies that the shown lines tell of. */
  readonly seen: { readonly args: Command; readonly reply: Reply }[] = [];
  summary: readonly Bytes[] = [];
  private readonly piped: boolean;
  private readonly lines: Bytes[] = [];
  private readonly warnings: string[] = [];
  private lineCount = 0;
  private byteCount = 0;

  constructor(piped: boolean) {
    this.piped = piped;
  }

  get fitsScreen(): boolean {
    return this.lineCount < SCREEN_LIMIT.values && this.byteCount < SCREEN_LIMIT.bytes;
  }

  print(line: Bytes): void {
    if (this.piped || this.fitsScreen) this.lines.push(line);
    this.lineCount++;
    this.byteCount += line.length;
  }

  /** Call it before printing the line that tells of the reply. */
  sawReply(args: Command, reply: Reply): void {
    if (this.fitsScreen) this.seen.push({ args, reply });
  }

  warn(line: Bytes): void {
    if (this.warnings.length < MAX_WARNINGS) this.warnings.push(bytesToText(shortened(line)));
  }

  outputs(): ReplOutput[] {
    const outputs = this.block(this.lines);
    if (this.lines.length < this.lineCount) {
      const [part, all] = [withCommas(this.lines.length), withCommas(this.lineCount)];
      const en = `Showing the first ${part} of ${all} lines.`;
      outputs.push(note('info', { en, ko: `${all}줄 중 처음 ${part}줄만 표시합니다.` }));
    }
    const warnings = this.warnings.map((text) => note('info', { en: text, ko: text }));
    return [...outputs, ...warnings, ...this.block(this.summary)];
  }

  private block(lines: readonly Bytes[]): ReplOutput[] {
    const shown = this.piped ? lines : lines.map(shortened);
    return lines.length === 0 ? [] : [printed(`${shown.join('\n')}\n`, false, this.piped)];
  }
}

function shortened(line: Bytes): Bytes {
  const half = SCREEN_LIMIT.bytes / 2;
  return line.length > SCREEN_LIMIT.bytes ? `${line.slice(0, half)}...${line.slice(-half)}` : line;
}
