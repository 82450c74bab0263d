import type { Task } from './arguments.ts';
import { examine, info, keysIn, type Repairs } from './check.ts';
import { moveKeysOnly, moveSlot } from './move.ts';
import { type Cluster, type Node, slotRanges } from './nodes.ts';
import { addressOf, confirm, demand, Exit, type Steps, send } from './steps.ts';

const UNCOVERED_KINDS = [
  { holds: 'have no keys across the cluster', remedy: 'covering with a random node' },
  { holds: 'have keys in just one node', remedy: 'covering with those nodes' },
  { holds: 'have keys in multiple nodes', remedy: 'moving keys into a single node' },
];

export function* fix(task: Task): Steps {
  const cluster = yield* info(task);
  yield* examine(cluster, task, { repairs: new Mender(cluster, task) });
}

const addresses = (nodes: readonly Node[]): string => nodes.map(addressOf).join();

class Mender implements Repairs {
  private readonly cluster: Cluster;
  private readonly task: Task;

  constructor(cluster: Cluster, task: Task) {
    this.cluster = cluster;
    this.task = task;
  }

  *openSlot(slot: number): Steps {
    const { out } = this.task;
    const { masters } = this.cluster;
    this.requireEveryMaster('open slots');
    out.line(`>>> Fixing open slot ${slot}`);
    const holders = yield* this.holdersOf(slot);
    const strays = holders.filter(({ slots }) => !slots.has(slot));
    for (const node of strays) out.line(`*** Found keys about slot ${slot} in non-owner node ${addressOf(node)}!`);
    const claimants = masters.filter((node) => node.slots.has(slot) || strays.includes(node));
    const migrating = masters.filter((node) => node.migrating.has(slot));
    const marked = masters.filter((node) => node.importing.has(slot));
    const unmarked = claimants.length > 1 ? holders.filter((node) => ![...migrating, ...marked].includes(node)) : [];
    for (const node of unmarked) out.line(`*** Found keys about slot ${slot} in node ${addressOf(node)}!`);
    const importing = masters.filter((node) => marked.includes(node) || unmarked.includes(node));
    if (migrating.length > 0) out.line(`Set as migrating in: ${addresses(migrating)}`);
    if (importing.length > 0) out.line(`Set as importing in: ${addresses(importing)}`);
    if (claimants.length === 1) {
      yield* this.settle(slot, claimants[0]!, migrating, importing);
      return;
    }
    out.line('>>> No single clear owner for the slot, selecting an owner by # of keys...');
    const owner = holders[0] ?? masters[0]!;
    out.line(`*** Configuring ${addressOf(owner)} as the slot owner`);
    yield* this.appoint(owner, slot);
    const rivals = claimants.filter((node) => node !== owner);
    for (const rival of rivals) yield* this.demote(rival, slot, owner);
    const others = masters.filter((node) => node !== owner && (importing.includes(node) || rivals.includes(node)));
    yield* this.settle(
      slot,
      owner,
      migrating.filter((node) => node !== owner && !rivals.includes(node)),
      others,
    );
  }

  /** With the owner known: finishes the move, takes it back, or closes the slot. */
  private *settle(slot: number, owner: Node, migrating: readonly Node[], importing: readonly Node[]): Steps {
    const { out } = this.task;
    const { masters } = this.cluster;
    const [source] = migrating;
    if (source === undefined) {
      if (importing.length > 0) yield* this.takeBack(slot, owner, importing);
      return;
    }
    const target =
      importing.length === 1 ? importing[0] : importing.find(({ id }) => id === source.migrating.get(slot));
    const holders = importing.length === 1 ? [] : yield* this.holdersOf(slot);
    if (migrating.length > 1 || holders.some((node) => node !== owner)) {
      out.line(
        `[ERR] Sorry, redis-cli can't fix this slot yet (work in progress). Slot is set as migrating in ${addresses(migrating)}, as importing in ${addresses(importing)}, owner is ${addressOf(owner)}`,
      );
    } else if (target !== undefined) {
      const move = `Moving slot ${slot} from ${addressOf(source)} to ${addressOf(target)}`;
      out.line(
        importing.length === 1
          ? `>>> Case 1: ${move}`
          : `>>> Case 3: ${move} and closing it on all the other importing nodes.`,
      );
      yield* moveSlot({ slot, source, target }, masters, this.task);
      for (const node of importing) if (node !== target) yield* close(node, slot);
    } else {
      if (importing.length === 0) out.line(`>>> Case 4: Closing slot ${slot} on ${addressOf(source)}`);
      else out.line(`>>> Case 3: Closing slot ${slot} on both migrating and importing nodes.`);
      for (const node of [source, ...importing]) yield* close(node, slot);
    }
  }

  private *takeBack(slot: number, owner: Node, importing: readonly Node[]): Steps {
    const { out } = this.task;
    out.line(`>>> Case 2: Moving all the ${slot} slot keys to its owner ${addressOf(owner)}`);
    for (const source of importing.filter((node) => node !== owner)) {
      yield* moveKeysOnly({ slot, source, target: owner }, this.task);
      out.line(`>>> Setting ${slot} as STABLE in ${addressOf(source)}`);
      yield* close(source, slot);
    }
    for (const node of this.cluster.masters)
      if (node !== owner) yield* demand(node, 'CLUSTER', 'SETSLOT', slot, 'NODE', owner.id);
  }

  *uncovered(slots: readonly number[]): Steps {
    const { out, random } = this.task;
    const { masters } = this.cluster;
    this.requireEveryMaster('slots coverage');
    out.line('>>> Fixing slots coverage...');
    const holders = new Map<number, Node[]>();
    for (const slot of slots) holders.set(slot, yield* this.holdersOf(slot));
    for (const [kind, { holds, remedy }] of UNCOVERED_KINDS.entries()) {
      const alike = slots.filter((slot) => Math.min(holders.get(slot)!.length, 2) === kind);
      if (alike.length === 0) continue;
      out.line(`The following uncovered slots ${holds}:\n${slotRanges(alike)}`);
      // Keys may be given up here, so --cluster-yes is not enough.
      if (!(yield* confirm(`Fix these slots by ${remedy}?`))) continue;
      for (const slot of alike) {
        const [owner = masters[random.below(masters.length)]!, ...others] = holders.get(slot)!;
        out.line(`>>> Covering slot ${slot} ${others.length > 0 ? 'moving keys to' : 'with'} ${addressOf(owner)}`);
        yield* this.gather(slot, owner, others);
      }
    }
  }

  *sharedSlot(slot: number, owners: readonly Node[]): Steps {
    const { out } = this.task;
    out.line(`>>> Fixing multiple owners for slot ${slot}...`);
    const owner = (yield* this.holdersOf(slot))[0] ?? owners[0]!;
    out.line(`>>> Setting slot ${slot} owner: ${addressOf(owner)}`);
    yield* this.gather(
      slot,
      owner,
      owners.filter((node) => node !== owner),
    );
  }

  private *gather(slot: number, owner: Node, others: readonly Node[]): Steps {
    yield* this.appoint(owner, slot);
    for (const source of others) {
      yield* this.demote(source, slot, owner);
      yield* moveKeysOnly({ slot, source, target: owner }, this.task);
      yield* close(source, slot);
    }
  }

  /** A new epoch makes the claim win over any other. */
  private *appoint(owner: Node, slot: number): Steps {
    yield* close(owner, slot);
    // It fails if the node knows of no owner, which is as good.
    yield* send(owner, 'CLUSTER', 'DELSLOTS', slot);
    yield* demand(owner, 'CLUSTER', 'ADDSLOTS', slot);
    yield* demand(owner, 'CLUSTER', 'BUMPEPOCH');
    owner.slots.add(slot);
  }

  /** Only an open slot lets keys leave a node that does not own it. */
  private *demote(node: Node, slot: number, owner: Node): Steps {
    yield* send(node, 'CLUSTER', 'DELSLOTS', slot);
    yield* demand(node, 'CLUSTER', 'SETSLOT', slot, 'NODE', owner.id);
    yield* demand(node, 'CLUSTER', 'SETSLOT', slot, 'IMPORTING', owner.id);
    node.slots.delete(slot);
  }

  /** The masters with keys in the slot, fullest first. */
  private *holdersOf(slot: number): Steps<Node[]> {
    const counts: [Node, number][] = [];
    for (const node of this.cluster.masters) counts.push([node, yield* keysIn(node, slot)]);
    return counts
      .filter(([, keys]) => keys > 0)
      .sort((a, b) => b[1] - a[1])
      .map(([node]) => node);
  }

  private requireEveryMaster(subject: string): void {
    const { unreachableMasters } = this.cluster;
    if (unreachableMasters === 0 || this.task.options.has('fix-with-unreachable-masters')) return;
    throw new Exit(
      `*** Fixing ${subject} with ${unreachableMasters} unreachable masters is dangerous: redis-cli will assume that slots about masters that are not reachable are not covered, and will try to reassign them to the reachable nodes. This can cause data loss and is rarely what you want to do. If you really want to proceed use the --cluster-fix-with-unreachable-masters option.`,
    );
  }
}

function* close(node: Node, slot: number): Steps {
  yield* demand(node, 'CLUSTER', 'SETSLOT', slot, 'STABLE');
}
