import { SLOT_COUNT } from '../../resp/slots.ts';
import { entryPort, refusal, type Task } from './arguments.ts';
import { examine } from './check.ts';
import { type Move, moveSlot } from './move.ts';
import { ascending, describeNode, type Node, readCluster, withId } from './nodes.ts';
import { ask, Exit, type Steps } from './steps.ts';

export function* reshard(task: Task): Steps {
  const { out, options } = task;
  const cluster = yield* readCluster(entryPort(task), task);
  const { nodes, masters } = cluster;
  if (!(yield* examine(cluster, task))) throw refusal(task, '*** Please fix your cluster problems before resharding');
  let count = Number(options.get('slots') ?? 0);
  while (count === 0) {
    const answer = Number.parseInt(yield* ask(`How many slots do you want to move (from 1 to ${SLOT_COUNT})? `), 10);
    if (answer >= 1 && answer <= SLOT_COUNT) count = answer;
  }
  let targetId = options.get('to') ?? '';
  while (targetId === '') targetId = yield* ask('What is the receiving node ID? ');
  const target = masterWithId(masters, targetId);
  const sources = yield* chooseSources(masters, target, task);
  if (sources.length === 0) throw refusal(task, '*** No source nodes given, operation aborted.');
  out.line(`\nReady to move ${count} slots.\n  Source nodes:`);
  for (const source of sources) out.line(describeNode(source, nodes, '    '));
  out.line(`  Destination node:\n${describeNode(target, nodes, '    ')}\n  Resharding plan:`);
  const plan = planMoves(sources, target, count);
  for (const { slot, source } of plan) out.line(`    Moving slot ${slot} from ${source.id}`);
  const question = 'Do you want to proceed with the proposed reshard plan (yes/no)? ';
  if (!options.has('yes') && (yield* ask(question)) !== 'yes') return;
  for (const move of plan) yield* moveSlot(move, masters, task);
}

function masterWithId(masters: readonly Node[], id: string): Node {
  const master = withId(masters, id);
  if (master === undefined)
    throw new Exit(`*** The specified node (${id}) is not known or not a master, please retry.`);
  return master;
}

function* chooseSources(masters: readonly Node[], target: Node, { out, options }: Task): Steps<Node[]> {
  const listed = options.get('from')?.split(',');
  if (listed === undefined) {
    out.line(`Please enter all the source node IDs.
  Type 'all' to use all the nodes as source nodes for the hash slots.
  Type 'done' once you entered all the source nodes IDs.`);
  }
  const sources = new Set<Node>();
  for (;;) {
    const id = listed === undefined ? yield* ask(`Source node #${sources.size + 1}: `) : (listed.shift() ?? 'done');
    if (id === 'done') return [...sources];
    if (id === 'all') return masters.filter((master) => master !== target);
    if (id === '') continue;
    const source = masterWithId(masters, id);
    if (source === target) out.line('*** It is not possible to use the target node as source node.');
    else sources.add(source);
  }
}

/** Each source gives its lowest slots, in proportion to what it has. Only the largest share is rounded up. */
export function planMoves(sources: readonly Node[], target: Node, count: number): Move[] {
  const total = sources.reduce((sum, { slots }) => sum + slots.size, 0);
  return sources
    .toSorted((a, b) => b.slots.size - a.slots.size)
    .flatMap((source, index) => {
      const share = (index === 0 ? Math.ceil : Math.floor)((count * source.slots.size) / total);
      return ascending(source.slots)
        .slice(0, share)
        .map((slot) => ({ slot, source, target }));
    });
}
