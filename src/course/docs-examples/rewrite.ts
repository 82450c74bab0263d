import type { Difference } from './check-page.ts';
import { readTranscript } from './transcript.ts';

export interface Rewritten {
  readonly file: string;
  readonly mended: readonly Difference[];
}

/** Replaces the lines of stale output, and leaves every other character of the file as it is. */
export function rewrite(file: string, differences: readonly Difference[]): Rewritten {
  const mended = differences.filter(isMendable);
  const parts: string[] = [];
  let copied = 0;
  const replace = (from: number, to: number, text: string): void => {
    parts.push(file.slice(copied, from), text);
    copied = to;
  };
  for (const { place, actual } of mended) {
    const { block, entry } = place!;
    // A line goes with the break before it, since the last of an HTML block has none after it.
    const start = block.ends[(entry.outputAt[0] ?? entry.at + 1) - 1]!;
    const lineBreak = lineBreakNear(file, start);
    replace(start, start, actual.map((row) => lineBreak + block.encode(entry.indent + row.trimEnd())).join(''));
    for (const at of entry.outputAt) replace(block.ends[at - 1]!, block.ends[at]!, '');
  }
  return { file: parts.join('') + file.slice(copied), mended };
}

/** Output that would be read back as a command, a comment or the end of the block is left to the author. */
function isMendable({ kind, place, actual }: Difference): boolean {
  if (kind !== 'stale' || place === undefined || actual.some((row) => /^\s*(?:```|~~~)/.test(row))) return false;
  const { entries } = readTranscript([`${place.entry.prompt} ${place.entry.line}`, ...actual].join('\n'));
  return entries.length === 1 && entries[0]!.output.length === actual.length;
}

function lineBreakNear(file: string, offset: number): string {
  const next = /\r\n?|\n/g;
  next.lastIndex = offset;
  return next.exec(file)?.[0] ?? /\r\n?|\n/.exec(file)?.[0] ?? '\n';
}
