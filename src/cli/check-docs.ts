import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { checkPage, type Difference, type Upgrade } from '../course/docs-examples/check-page.ts';
import { rewrite } from '../course/docs-examples/rewrite.ts';
import { harmless } from '../repl/harmless.ts';
import { isCourseFolder } from './course-folder.ts';
import { UsageError } from './usage-error.ts';

const MARKDOWN = /\.(?:md|mdx|markdown)$/i;
const MAX_ROWS_SHOWN = 30;

export interface DocsOptions extends Upgrade {
  readonly write?: boolean;
}

export const isPage = (file: string): boolean => MARKDOWN.test(file) || /\.html?$/i.test(file);

export function markdownUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(folder, entry.name);
    if (entry.name.startsWith('.') || entry.name === 'node_modules') return [];
    if (entry.isDirectory()) return isCourseFolder(file) ? [] : markdownUnder(file);
    return MARKDOWN.test(file) ? file : [];
  });
}

/** Checks the transcripts in anyone's pages. Gives the number of problems that are left. */
export async function checkDocs(files: readonly string[], options: DocsOptions): Promise<number> {
  const texts = new Map(files.map((file) => [path.normalize(file), readText(file)]));
  const apart: string[] = [];
  const count = { blocks: 0, commands: 0, problems: 0, rewritten: 0 };
  for (const [file, text] of texts) {
    const { blockCount, commandCount, faults, differences } = await checkPage(text, options);
    const mended = new Set(options.write ? mend(file, text, differences) : []);
    for (const { line, text } of faults) console.log(harmless(`${file}:${line}: ${text}`));
    for (const difference of differences) {
      if (difference.kind === 'uncheckable') apart.push(headline(file, difference, difference.note));
      else console.log(describe(file, difference, mended.has(difference) ? 'rewritten' : difference.note));
    }
    count.blocks += blockCount;
    count.commands += commandCount;
    count.rewritten += mended.size;
    count.problems += faults.length + differences.filter(({ kind }) => kind !== 'uncheckable').length - mended.size;
  }
  if (apart.length > 0) console.log(`Not checked, and never rewritten:\n${apart.join('\n')}\n`);
  if (count.blocks === 0) console.log('Found no ```redis block, and no <keydojo-sandbox> that can run.');
  console.log(
    `Checked ${counted(texts.size, 'file')}: ${counted(count.blocks, 'block')}, ${counted(count.commands, 'command')}. ` +
      `Not checked: ${apart.length}. ${options.write ? `Rewritten: ${count.rewritten}. ` : ''}Problems: ${count.problems}.`,
  );
  return count.problems;
}

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Strictly, since text that was guessed at could not be written back. */
function readText(file: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(readFileSync(file));
  } catch (error) {
    const cause = error instanceof TypeError ? 'it is not UTF-8; save it as UTF-8' : (error as Error).message;
    throw new UsageError(`cannot read ${file}: ${cause}`);
  }
}

function mend(file: string, text: string, differences: readonly Difference[]): readonly Difference[] {
  const { file: rewritten, mended } = rewrite(text, differences);
  if (mended.length === 0) return mended;
  if (readText(file) !== text) throw new UsageError(`${file} changed while it was being checked, and was left alone`);
  try {
    writeFileSync(file, rewritten);
  } catch (error) {
    throw new UsageError(`cannot write ${file}: ${(error as Error).message}`);
  }
  return mended;
}

function headline(file: string, { line, command }: Difference, note: string): string {
  return harmless(`${file}:${line}: ${command.slice(0, 200)} (${note})`);
}

function describe(file: string, difference: Difference, note: string): string {
  const { expected, actual } = difference;
  // Long replies are shown from where they part.
  const parting = expected.findIndex((row, at) => row.trim() !== actual[at]?.trim());
  const skipped = Math.max((parting < 0 ? expected.length : parting) - MAX_ROWS_SHOWN / 2, 0);
  const side = (label: string, all: readonly string[]): string => {
    const rows = all.slice(skipped, skipped + MAX_ROWS_SHOWN);
    const shown = [skipped > 0 ? '…' : [], rows, skipped + rows.length < all.length ? '…' : []].flat();
    return `  ${label.padEnd(10)}${harmless(shown.join(`\n${' '.repeat(12)}`)) || '(nothing)'}\n`;
  };
  return `${headline(file, difference, note)}\n${side('expected:', expected)}${side('actual:', actual)}`;
}
