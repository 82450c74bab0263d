/** Lines as they went in the lab, for real nodes to repeat. */
import { withLabAfter } from '../../../src/course/grading/terminal.ts';
import type { TranscriptEntry } from '../../../src/course/lesson.ts';
import type { Lab } from '../../../src/lab/lab.ts';
import { isUp } from '../../../src/lab/nodes.ts';
import type { Scenario } from '../../../src/lab/scenario.ts';
import { currentMasters } from '../../../src/lab/topologies/masters.ts';
import { planOf } from '../../../src/lab/topologies/plan.ts';
import { probeNode } from '../../../src/lab/views/probe.ts';
import type { Context } from './real-lab.ts';

const MAX_NODES = 8;

const BEYOND_REAL_NODES = [
  [/^:traffic\s/, 'traffic runs on simulated time'],
  [/^:(partition|delay)\b/, 'a link is cut or slowed'],
  [/^:(call|sql|code)\b/, 'the application is called'],
  [/^:(rewind|undo)\b/, 'the clock is turned back'],
  [/^:(outside|disk\s|kill\s.*\bhost\b)/, 'a machine is tampered with'],
  [/^([ps]?subscribe|monitor|redis-cli\s.*--(scan|\w+keys|latency))\b/, 'output comes as a stream'],
] as const;

/** Why real nodes cannot follow the setup and these lines. */
export function beyondRealNodes(scenario: Scenario, typed: readonly (string | undefined)[]) {
  const lines = [...scenario.setup, ...typed].map((line) => line?.trim().toLowerCase() ?? '');
  if (scenario.background.length > 0) return 'traffic runs on simulated time';
  if (planOf(scenario).length + lines.filter((line) => line.startsWith(':add')).length > MAX_NODES)
    return `it has more than ${MAX_NODES} nodes`;
  return BEYOND_REAL_NODES.find(([form]) => lines.some((line) => form.test(line)))?.[1];
}

export interface Cue extends Context {
  readonly client: number;
  readonly line: string | undefined;
  /** What a transcript says that it prints. */
  readonly written: string | undefined;
  /** Empty if nothing came, as for a command that blocks. */
  readonly printed: string;
  readonly tookMs: number;
  readonly answers: string[];
}

export interface Script {
  readonly cues: readonly Cue[];
  /** How many keys each living data node has in the end. */
  readonly keyCounts: readonly number[];
  readonly masterCount: number;
}

export type Typed = Partial<TranscriptEntry>;

export function rehearse(scenario: Scenario, entries: readonly Typed[]): Promise<Script> {
  return withLabAfter(scenario, [], async (lab) => {
    const cues = await cuesOf(lab, entries);
    const living = lab.run.nodes.data.filter(({ server }) => server.process.state === 'running');
    const keyCounts: number[] = [];
    for (const node of living) keyCounts.push(Number((await probeNode(node, 'DBSIZE')).value));
    const masterCount = living.filter(({ server }) => server.replication?.masterPort === undefined).length;
    return { cues, keyCounts, masterCount };
  });
}

async function cuesOf(lab: Lab, entries: readonly Typed[]) {
  const { run } = lab;
  const cues: Cue[] = [];
  const read = new Set(run.outputs);
  for (const { client = run.current.number, line, output, ranged } of entries) {
    const isAnswer = run.terminal(client).session.state === 'asking';
    const masterPort = (currentMasters(run).find(isUp) ?? currentMasters(run)[0] ?? run.nodes.first).port;
    const startMs = run.nowMs;
    if (line !== undefined) await lab.enter(line, client);
    const fresh = run.outputs.filter((each) => each.client === client && !read.has(each));
    for (const each of fresh) read.add(each);
    const printed = fresh.flatMap((each) => (each.kind === 'reply' ? each.text : [])).join('\n');
    const cue = {
      client,
      line,
      written: ranged ?? output,
      printed,
      tookMs: run.nowMs - startMs,
      masterPort,
      answers: [],
    };
    // The real redis-cli gets its answers at once, and prints its questions among the rest.
    const asker = isAnswer ? cues.pop()! : undefined;
    cues.push(asker ? { ...asker, written: undefined, answers: [...asker.answers, line!] } : cue);
  }
  return cues;
}
