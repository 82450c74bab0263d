import type { Bytes } from '../../resp/bytes.ts';
import { isError, type Reply } from '../../resp/reply.ts';
import { itemsOf, textOf } from '../format.ts';
import type { Task } from './arguments.ts';
import type { Node } from './nodes.ts';
import { addressOf, demand, Exit, repliedWithError, type Steps, send } from './steps.ts';

const DEFAULT_KEYS_PER_BATCH = 10;
const DEFAULT_TIMEOUT_MS = 60_000;

export interface Move {
  readonly slot: number;
  readonly source: Node;
  readonly target: Node;
  /** `rebalance` prints a mark for each slot instead of a line. */
  readonly quiet?: boolean;
}

/** Opens the slot on both nodes, carries its keys over, and names the new owner to every master. */
export function* moveSlot(move: Move, masters: readonly Node[], task: Task): Steps {
  const { slot, source, target, quiet } = move;
  const lead = quiet ? '*** clusterManagerMoveSlot: ' : 'clusterManagerMoveSlot failed: ';
  function* setSlot(node: Node, state: string, { id }: Node): Steps {
    const reply = yield* send(node, 'CLUSTER', 'SETSLOT', slot, state, id);
    // A master that hears of losing its last slot turns replica, and then has no need of the news.
    if (!isError(reply) || (node === source && state === 'node' && reply.text.includes('only with masters'))) return;
    throw new Exit(lead + reply.text);
  }
  announce(move, task);
  yield* setSlot(target, 'importing', source);
  yield* setSlot(source, 'migrating', target);
  yield* carryKeys(move, task, lead);
  // The target first: were the source first, each would send clients to the other for a moment.
  for (const node of new Set([target, source, ...masters])) yield* setSlot(node, 'node', target);
  source.slots.delete(slot);
  target.slots.add(slot);
}

/** Carries stray keys to the slot's owner, and changes no slot's state. */
export function* moveKeysOnly(move: Move, task: Task): Steps {
  announce(move, task);
  yield* carryKeys(move, task);
}

function announce({ slot, source, target, quiet }: Move, { out }: Task): void {
  if (!quiet) out.write(`Moving slot ${slot} from ${addressOf(source)} to ${addressOf(target)}: `);
}

/** A failure is said a second time after `lead`, if there is one. */
function* carryKeys(move: Move, task: Task, lead?: string): Steps {
  const { out, options } = task;
  const batch = options.get('pipeline') ?? DEFAULT_KEYS_PER_BATCH;
  for (;;) {
    const keys = (yield* demand(move.source, 'CLUSTER', 'GETKEYSINSLOT', move.slot, batch)) as readonly Bytes[];
    if (keys.length === 0) break;
    let reply = yield* migrate(move, keys, false, task);
    if (isError(reply) && reply.text.includes('BUSYKEY')) {
      yield* allowReplacing(move, keys, task);
      reply = yield* migrate(move, keys, true, task);
    }
    if (isError(reply)) {
      out.line(`\n${repliedWithError(move.source, reply.text)}\n`);
      throw new Exit(lead === undefined ? '' : lead + reply.text);
    }
    if (!move.quiet) out.write('.'.repeat(keys.length));
  }
  if (!move.quiet) out.line();
}

function migrate({ source, target }: Move, keys: readonly Bytes[], replace: boolean, task: Task): Steps<Reply> {
  const { credentials, options } = task;
  const login = credentials === undefined ? [] : [credentials.length === 1 ? 'AUTH' : 'AUTH2', ...credentials];
  const timeoutMs = options.get('timeout') ?? DEFAULT_TIMEOUT_MS;
  const flags = [...(replace ? ['REPLACE'] : []), ...login];
  return send(source, 'MIGRATE', '127.0.0.1', target.port, '', 0, timeoutMs, ...flags, 'KEYS', ...keys);
}

/** Returns only if overwriting the target's keys was asked for, or loses nothing. */
function* allowReplacing({ source, target }: Move, keys: readonly Bytes[], { out, options }: Task): Steps {
  out.line('\n*** Target key exists');
  if (!options.has('replace')) {
    out.line('*** Checking key values on both nodes...');
    const digests: (readonly Reply[] | undefined)[] = [];
    for (const node of [source, target]) {
      const reply = yield* send(node, 'DEBUG', 'DIGEST-VALUE', ...keys);
      if (isError(reply)) out.line(repliedWithError(node, reply.text));
      digests.push(itemsOf(reply));
    }
    const [ours, theirs] = digests.map((list) => list?.map(textOf));
    if (ours === undefined || theirs === undefined) throw new Exit('*** Value check failed!\n');
    const differing = keys.filter((_, index) => ours[index] !== theirs[index]);
    if (differing.length > 0) {
      throw new Exit(`*** Found ${differing.length} key(s) in both source node and target node having different values.
    Source node: ${addressOf(source)}
    Target node: ${addressOf(target)}
    Keys(s):
${differing.map((key) => `    - ${key}\n`).join('')}Please fix the above key(s) manually and try again or relaunch the command 
with --cluster-replace option to force key overriding.
`);
    }
  }
  out.line('*** Replacing target keys...');
}
