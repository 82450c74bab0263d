import type { Random } from '../../../src/world/random.ts';
import { ALL_PORTS, DATA_PORTS } from '../layouts.ts';
import type { Script } from './actor.ts';
import { type ClusterNode, ownerOf, parseNodes } from './survey.ts';

export function* order(port: number, ...args: string[]): Script {
  yield [port, ...args];
}

/** A failover by hand, which takes no care that the replica has caught up. */
export function* promote(port: number): Script {
  if ((yield [port, 'REPLICAOF', 'NO', 'ONE']).outcome !== 'ok') return;
  for (const other of DATA_PORTS) if (other !== port) yield [other, 'REPLICAOF', '127.0.0.1', String(port)];
}

/** Moves a slot to another master in slow steps, and gives up at the first that fails. Tells whether it finished. */
export function* moveSlot(slot: number, random: Random): Script<boolean> {
  const view = yield [random.pick(ALL_PORTS), 'CLUSTER', 'NODES'];
  const nodes = view.outcome === 'ok' ? parseNodes(String(view.value)) : [];
  const source = ownerOf(nodes, slot);
  const others = nodes.filter((node) => node.slots.length > 0 && node !== source);
  if (source === undefined || others.length === 0) return false;
  const target = random.pick(others);
  if (!(yield* setSlot(target, slot, 'IMPORTING', source))) return false;
  if (!(yield* setSlot(source, slot, 'MIGRATING', target))) return false;
  if (!(yield* moveKeys(slot, source, target, () => random.below(400)))) return false;
  for (const node of new Set([target, source, ...others])) {
    if (!(yield* setSlot(node, slot, 'NODE', target))) return false;
    yield random.below(50);
  }
  return true;
}

/** What `redis-cli --cluster fix` is for: gives a slot whose move a fault broke to one master, with all its keys. */
export function* repairSlot(slot: number): Script {
  const masters: ClusterNode[] = [];
  for (const port of ALL_PORTS) {
    const myself = parseNodes(String((yield [port, 'CLUSTER', 'NODES']).value)).find((node) => node.port === port);
    if (myself?.flags.includes('master')) masters.push(myself);
  }
  const owner = ownerOf(masters, slot) ?? masters.find(({ slots }) => slots.length > 0)!;
  yield [owner.port, 'CLUSTER', 'SETSLOT', String(slot), 'STABLE'];
  yield* setSlot(owner, slot, 'NODE', owner);
  yield [owner.port, 'CLUSTER', 'BUMPEPOCH'];
  yield 1000;
  for (const other of masters.filter((node) => node !== owner)) {
    yield* setSlot(other, slot, 'IMPORTING', owner);
    yield* moveKeys(slot, other, owner, () => 0, 'REPLACE');
    yield [other.port, 'CLUSTER', 'SETSLOT', String(slot), 'STABLE'];
    yield* setSlot(other, slot, 'NODE', owner);
  }
}

function* setSlot(node: ClusterNode, slot: number, state: string, other: ClusterNode): Script<boolean> {
  return (yield [node.port, 'CLUSTER', 'SETSLOT', String(slot), state, other.id]).outcome === 'ok';
}

function* moveKeys(
  slot: number,
  from: ClusterNode,
  to: ClusterNode,
  pauseMs: () => number,
  ...options: string[]
): Script<boolean> {
  for (;;) {
    yield pauseMs();
    const { outcome, value } = yield [from.port, 'CLUSTER', 'GETKEYSINSLOT', String(slot), '2'];
    if (outcome !== 'ok') return false;
    const keys = value as string[];
    if (keys.length === 0) return true;
    const moved = yield [
      from.port,
      'MIGRATE',
      '127.0.0.1',
      String(to.port),
      '',
      '0',
      '2000',
      ...options,
      'KEYS',
      ...keys,
    ];
    if (moved.outcome !== 'ok') return false;
  }
}
