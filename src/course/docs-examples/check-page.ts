import { Lab } from '../../lab/lab.ts';
import { MAX_CLIENTS } from '../../lab/scenario.ts';
import type { LabOutput } from '../../lab/terminal.ts';
import { statusOf } from '../../lab/views/status.ts';
import { hasTheSameItems, isMarked, showsTheSame } from './compare.ts';
import { BadExample, type Example, type Group, readGroup } from './example.ts';
import { type CodeBlock, type Found, readPage } from './markdown.ts';
import { cuesOf, type Driver, outputsBySteps, play, printedBy, type Step, waitOut } from './play.ts';
import { type Entry, wordsIn } from './transcript.ts';

const NOT_SIMULATED = /Keydojo does not simulate it|Keydojo limit:| is not simulated\./;
const UNKNOWN = /^\(error\) ERR unknown (?:sub)?command/;
/** Their replies depend on keys that they do not name. */
const SERVER_WIDE = /^(?:dbsize|keys|scan|randomkey|exec|info|role|config|memory\s+stats)\b/i;

/** What `embed.js?upgrade` makes of the `redis` blocks outside any sandbox. */
export interface Upgrade {
  readonly separate?: boolean;
  readonly topology?: string;
}

export interface Difference {
  /** Only `stale` output may be rewritten. What is `uncheckable` is no fault of the page. */
  readonly kind: 'stale' | 'failed' | 'uncheckable';
  readonly line: number;
  readonly command: string;
  readonly expected: readonly string[];
  readonly actual: readonly string[];
  readonly note: string;
  readonly place?: { readonly block: CodeBlock; readonly entry: Entry };
}

export interface PageReport {
  readonly blockCount: number;
  readonly commandCount: number;
  readonly differences: readonly Difference[];
  /** Sandboxes that the page would refuse. */
  readonly faults: readonly { readonly line: number; readonly text: string }[];
}

/** Runs a file's examples, each group on a server of its own. */
export async function checkPage(file: string, given: Upgrade): Promise<PageReport> {
  const { found, scriptOptions, unclosedAt } = readPage(file);
  const faults = unclosedAt === undefined ? [] : [{ line: unclosedAt, text: 'this <keydojo-sandbox> is not closed.' }];
  const upgraded = upgradedAttributes(scriptOptions, given);
  const byName = new Map<unknown, Found[]>();
  for (const each of found) {
    const name = (each.attributes ?? upgraded).name?.trim() || each;
    if (!byName.has(name)) byName.set(name, []);
    byName.get(name)!.push(each);
  }
  const differences: Difference[] = [];
  let blockCount = 0;
  let commandCount = 0;
  for (const members of byName.values()) {
    const group = readGroup(
      members.map(({ attributes = upgraded, blocks }) => ({ attributes, texts: blocks.map(({ text }) => text) })),
    );
    for (const [at, example] of group.examples.entries()) {
      if (example instanceof BadExample) faults.push({ line: members[at]!.line, text: example.message });
      else if (example.exercise === undefined) {
        blockCount++;
        commandCount += example.entries.length;
      }
    }
    if (members[0]!.attributes?.exercise === undefined) differences.push(...(await checkGroup(group, members)));
  }
  return { blockCount, commandCount, faults, differences: differences.sort((a, b) => a.line - b.line) };
}

function upgradedAttributes(scriptOptions = '', given: Upgrade): Readonly<Record<string, string>> {
  const own = Object.fromEntries(scriptOptions.split('&').map((option) => option.split('=')));
  const topology = given.topology ?? own.topology;
  return { ...(!given.separate && own.upgrade !== 'separate' && { name: 'page' }), ...(topology && { topology }) };
}

function driverOf(lab: Lab): Driver {
  const byClient: LabOutput[][] = Array.from({ length: MAX_CLIENTS + 1 }, () => []);
  let sorted = 0;
  let inputCount = 0;
  return {
    async enter(line, client) {
      inputCount += client === lab.run.current.number ? 1 : 2;
      await lab.enter(line, client);
    },
    advance: (durationMs) => lab.advance(durationMs),
    status: () => statusOf(lab.run),
    inputCount: () => inputCount,
    outputsOf(client) {
      for (const output of lab.run.outputs.slice(sorted)) byClient[output.client]!.push(output);
      sorted = lab.run.outputs.length;
      return byClient[client]!;
    },
  };
}

async function checkGroup(group: Group, members: readonly Found[]): Promise<Difference[]> {
  const lab = await Lab.start(group.scenario);
  const driver = driverOf(lab);
  const steps: Step[] = [];
  for (const cue of cuesOf(group)) steps.push(await play(driver, steps, cue));
  for (let client = 1; client <= MAX_CLIENTS; client++) await waitOut(driver, client);
  const outputs = outputsBySteps(driver, steps);
  lab.run.dispose();
  const doubts = new Doubts();
  return steps.flatMap(({ block, cell, line: command }, at): Difference | [] => {
    const example = group.examples[block] as Example;
    const { line, blocks } = members[block]!;
    const entry = example.entries[cell];
    const printed = printedBy(outputs[at]!);
    const actual = printed.flatMap(({ text }) => text.split(/\r?\n/)).filter((row) => row.trim() !== '');
    const place = entry && { block: blocks[0]!, entry };
    const where = { line: place ? place.block.firstLine + place.entry.at : line, command, place };
    const difference = { ...where, expected: entry?.output ?? [], actual };
    const failed = printed.some(({ error }) => error);
    if (actual.some((row) => NOT_SIMULATED.test(row))) {
      doubts.begin(command, where.line);
      return { ...difference, kind: 'uncheckable', note: 'not simulated' };
    }
    const doubt = doubts.follow(command);
    const verdict = judge(example, entry, actual, failed);
    if (verdict === undefined) return [];
    if (UNKNOWN.test(actual[0] ?? '') && !difference.expected[0]?.includes('(error)')) {
      // A typo, or a command of a module or a later Redis: either way the error is not what the author means to show.
      doubts.begin(command, where.line);
      return { ...difference, kind: 'failed', note: 'Redis 8.0 has no such command' };
    }
    if (doubt === undefined) return { ...difference, ...verdict };
    return { ...difference, kind: 'uncheckable', note: `may depend on line ${doubt}, which could not run` };
  });
}

function judge(
  { entries }: Example,
  entry: Entry | undefined,
  actual: readonly string[],
  failed: boolean,
): Pick<Difference, 'kind' | 'note'> | undefined {
  if (entry === undefined) return failed ? { kind: 'failed', note: 'a setup command fails' } : undefined;
  const { output } = entry;
  if (isMarked(entry, 'varies') || entries.every((each) => each.output.length === 0)) {
    const errorShown = output.some((row) => row.includes('(error)'));
    return failed && !errorShown ? { kind: 'failed', note: 'the command fails' } : undefined;
  }
  if (showsTheSame(output, actual)) return undefined;
  if (actual.length === 0) return { kind: 'failed', note: 'no reply comes' };
  if (!hasTheSameItems(entry, actual)) return { kind: 'stale', note: 'stale output' };
  if (isMarked(entry, 'unordered')) return undefined;
  return { kind: 'stale', note: 'only the order differs; if it may, add "# unordered"' };
}

/** Real Redis would have run what we do not simulate, so what later touches the same keys cannot be judged. */
class Doubts {
  private readonly lineByWord = new Map<string, number>();
  private firstLine: number | undefined;

  begin(command: string, line: number): void {
    this.firstLine ??= line;
    for (const word of argumentsOf(command)) this.lineByWord.set(word, line);
  }

  /** The line that a command's reply may depend on. */
  follow(command: string): number | undefined {
    const line = argumentsOf(command)
      .map((word) => this.lineByWord.get(word))
      .find(Boolean);
    if (line !== undefined) this.begin(command, line);
    return line ?? (SERVER_WIDE.test(command) ? this.firstLine : undefined);
  }
}

function argumentsOf(command: string): string[] {
  const words = wordsIn(command).map(([word]) => word.replace(/^(["'])(.*)\1$/, '$2'));
  return words.slice(1).filter((word) => !/^-?[\d.]+$/.test(word));
}
