import type { Lab } from '../../lab/lab.ts';
import type { LabOutput } from '../../lab/terminal.ts';
import { abridges } from '../abridged.ts';
import type { Block, TranscriptEntry } from '../lesson.ts';

export function entriesOf(prose: readonly Block[]): TranscriptEntry[] {
  return prose.flatMap((block) => (block.kind === 'transcript' ? block.entries : []));
}

export interface Mismatch {
  readonly entry: TranscriptEntry;
  readonly actual: string;
}

const evened = (text: string): string =>
  text
    .split('\n')
    .map((line) => line.trimEnd())
    .filter(Boolean)
    .join('\n');

function shown(output: LabOutput): string[] {
  if (output.kind === 'reply') return [output.text];
  return output.kind === 'note' && (output.report || output.tone === 'problem') ? [output.text.en] : [];
}

/** Runs transcript entries in a lab, and gives those whose output is not what the lab printed. */
export async function playEntries(lab: Lab, entries: readonly TranscriptEntry[]): Promise<Mismatch[]> {
  const mismatches: Mismatch[] = [];
  const read = new Set<LabOutput>(lab.run.outputs);
  for (const entry of entries) {
    const { port } = lab.run.terminals[entry.client - 1]?.session ?? lab.run.nodes.first;
    if (entry.port !== undefined && entry.port !== port) mismatches.push({ entry, actual: `(the prompt is ${port}>)` });
    if (entry.line !== undefined) await lab.enter(entry.line, entry.client);
    const fresh = lab.run.outputs.filter((output) => output.client === entry.client && !read.has(output));
    for (const output of fresh) read.add(output);
    const actual = evened(fresh.flatMap(shown).join('\n'));
    const written = evened(entry.ranged ?? entry.output);
    // A command's reply must be given in full, unless several nodes fill it with ids and offsets.
    const isReport =
      lab.run.hasTopology || fresh.some(({ report }) => report) || /^redis-cli\s+--/i.test(entry.line ?? '');
    if (actual !== written && !(isReport && abridges(written, actual))) mismatches.push({ entry, actual });
  }
  return mismatches;
}
