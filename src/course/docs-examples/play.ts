import { MAX_CLIENTS } from '../../lab/scenario.ts';
import type { LabOutput } from '../../lab/terminal.ts';
import { firstPortOf, type Topology } from '../../lab/topology.ts';
import type { LabStatus } from '../../lab/views/status.ts';
import { BadExample, type Group, goesBack } from './example.ts';

const MAX_BLOCKED_MS = 120_000;
const PORTS_TO_CHOOSE_FROM: Record<Topology, number> = { standalone: 0, replicated: 3, sentinel: 6, cluster: 6 };

/** A lab as examples use it, whether it is in a worker or at hand. */
export interface Driver {
  enter(line: string, client: number): Promise<void>;
  advance(durationMs: number): Promise<void>;
  status(): Pick<LabStatus, 'clients' | 'currentClient' | 'elapsedMs'>;
  inputCount(): number;
  outputsOf(client: number): readonly LabOutput[];
}

/** A line of one of a group's examples. Those of its setup have negative cells. */
export interface Cue {
  readonly block: number;
  readonly cell: number;
  readonly line: string;
  /** The author shows it ending with a timeout, so no later block is meant to serve it. */
  readonly timesOut: boolean;
  /** The node that its prompt names, where there are several. */
  readonly port?: number;
}

/** A line that has run. */
export interface Step extends Cue {
  readonly client: number;
  /** Among its client's outputs: where the last step's end, and where its own start. */
  readonly earlierEnd: number;
  readonly from: number;
  /** The lab once it had run. */
  readonly after: {
    readonly client: number;
    readonly inputCount: number;
    readonly endMs: number;
    readonly outputCounts: readonly number[];
  };
}

/** All the lines of a group in order, with a reader's lines for the blocks that were edited. */
export function cuesOf(
  { examples, scenario }: Group,
  edits: ReadonlyMap<number, readonly string[]> = new Map(),
): Cue[] {
  return examples.flatMap((example, block) => {
    if (example instanceof BadExample) return [];
    const { setup, entries } = example;
    const lines = [...setup, ...(edits.get(block) ?? entries.map(({ line }) => line))];
    return lines.flatMap((line, at) => {
      const cell = at - setup.length;
      const timesOut = cell < 0 || entries[cell]?.output[0]?.trim() === '(nil)';
      const port = nodeNamedIn(entries[cell]?.prompt ?? '', scenario.topology);
      return line.trim() === '' || goesBack(line) ? [] : { block, cell, line, timesOut, port };
    });
  });
}

function nodeNamedIn(prompt: string, topology: Topology = 'standalone'): number | undefined {
  const port = Number(/:(\d+)[[(>]/.exec(prompt)?.[1]);
  const index = port - firstPortOf(topology);
  return index >= 0 && index < PORTS_TO_CHOOSE_FROM[topology] ? port : undefined;
}

/** A block keeps to its client. It starts on the first that is free, so it can serve one that an earlier block left waiting. */
export function clientFor(block: number, steps: readonly Step[], clients: readonly { state: string }[]): number {
  const isFree = (client: number): boolean => (clients[client - 1]?.state ?? 'ready') === 'ready';
  const own = steps.findLast((step) => step.block === block)?.after.client;
  if (own !== undefined && (isFree(own) || steps.findLast((step) => step.after.client === own)!.block === block))
    return own;
  return Array.from({ length: MAX_CLIENTS }, (_, at) => at + 1).find(isFree) ?? 1;
}

export async function play(driver: Driver, steps: readonly Step[], cue: Cue): Promise<Step> {
  const client = clientFor(cue.block, steps, driver.status().clients);
  if (!cue.line.trimStart().startsWith(':')) await free(driver, client);
  const earlierEnd = driver.outputsOf(client).length;
  const prompt = driver.status().clients[client - 1]?.prompt ?? '';
  if (cue.port !== undefined && !prompt.includes(`:${cue.port}`) && !cue.line.trimStart().startsWith(':'))
    await driver.enter(`:connect ${cue.port}`, client);
  const from = driver.outputsOf(client).length;
  await driver.enter(cue.line, client);
  if (cue.timesOut) await waitOut(driver, client);
  const { currentClient, elapsedMs, clients } = driver.status();
  const outputCounts = clients.map((_, at) => driver.outputsOf(at + 1).length);
  const after = { client: currentClient, inputCount: driver.inputCount(), endMs: elapsedMs, outputCounts };
  return { ...cue, client, earlierEnd, from, after };
}

const stateOf = (driver: Driver, client: number): string => driver.status().clients[client - 1]?.state ?? 'ready';

/** Lets a blocking command reach its timeout, if it has one. */
export async function waitOut(driver: Driver, client: number): Promise<void> {
  for (let waitedMs = 0; waitedMs < MAX_BLOCKED_MS && stateOf(driver, client) === 'waiting'; ) {
    const stepMs = waitedMs < 10_000 ? 100 : 1000;
    await driver.advance(stepMs);
    waitedMs += stepMs;
  }
}

/** Whoever typed the next command had waited for the last to end, or pressed Ctrl+C. */
async function free(driver: Driver, client: number): Promise<void> {
  await waitOut(driver, client);
  if (['waiting', 'monitoring'].includes(stateOf(driver, client))) await driver.enter(':cancel', client);
}

/** For each step, what its client has printed from then until that client's next step. */
export function outputsBySteps(driver: Driver, steps: readonly Step[]): LabOutput[][] {
  const ends = new Map<number, number>();
  return steps
    .toReversed()
    .map(({ client, earlierEnd, from }) => {
      const outputs = driver.outputsOf(client).slice(from, ends.get(client));
      ends.set(client, earlierEnd);
      return outputs;
    })
    .reverse();
}

/** What a transcript shows of some outputs: replies, reports and refusals, and no hints. */
export function printedBy(outputs: readonly LabOutput[]): { text: string; error: boolean }[] {
  return outputs.flatMap((output) => {
    if (output.kind === 'reply') return { text: output.text, error: output.error };
    if (output.kind !== 'note' || !(output.report || output.tone === 'problem')) return [];
    return { text: output.text.en, error: output.tone === 'problem' };
  });
}
