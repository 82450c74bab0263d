import type { ClusterFacts } from '../../engine/node-facts.ts';
import { bytesFromText } from '../../resp/bytes.ts';
import { crc16, hashTagOf, SLOT_COUNT, slotOf } from '../../resp/slots.ts';
import { isReplica, isUp, type LabNode } from '../nodes.ts';
import type { Run } from '../run.ts';
import { clusterFactsOf, holderOf } from '../topologies/masters.ts';
import { displayText } from './display.ts';
import type { NodeQuery } from './keys.ts';

const SLOTS_PER_BAND = 128;
/** Of each node. Past it the counts come from an even sample. */
const MAX_KEYS_PER_LOOK = 10_000;

/** Both ends included. */
export interface SlotRangeView {
  readonly first: number;
  readonly last: number;
  /** Absent: nobody serves it. */
  readonly port: number | undefined;
  readonly health: 'ok' | 'pfail' | 'fail' | undefined;
  /** On its owner, if that lives, and on the other end of a move. Without an owner, on any living master. */
  readonly keys: number;
}

/** A slot that some living node has open. */
export interface MoveView {
  readonly slot: number;
  readonly fromPort: number;
  readonly toPort: number;
  /** Whether the source and the target have each been told. */
  readonly migrating: boolean;
  readonly importing: boolean;
  readonly keysLeft: number;
  readonly keysMoved: number;
}

export interface KeyRoute {
  readonly tag: string | undefined;
  readonly crc16: number;
  readonly slot: number;
  /** As the chosen node sees it. */
  readonly ownerPort: number | undefined;
  /** Where a client ends up after every redirect. */
  readonly holderPort: number | undefined;
  readonly exists: boolean;
}

export interface SlotMap {
  /** The node whose view this is. */
  readonly port: number;
  /** Absent, and `ranges` empty, if it is dead or no cluster node. */
  readonly state: ClusterFacts['state'] | undefined;
  /** All 16,384 slots, in order. */
  readonly ranges: readonly SlotRangeView[];
  readonly moves: readonly MoveView[];
  /** Keys in each 128 slots. */
  readonly bands: readonly number[];
  /** The counts of keys are estimates. */
  readonly sampled: boolean;
  readonly route: KeyRoute | undefined;
}

export interface SlotQuery extends NodeQuery {
  /** As typed. */
  readonly key?: string;
}

export function viewSlots(run: Run, { port, key }: SlotQuery = {}): SlotMap {
  const node = run.nodeAt(port);
  const facts = isUp(node) ? clusterFactsOf(node) : undefined;
  const living = run.nodes.data.filter(isUp);
  const masters = living.filter((each) => !isReplica(each));
  const tallies = new Map<number, Float64Array>();
  const tallyOf = (each: LabNode): Float64Array =>
    tallies.get(each.port) ?? tallies.set(each.port, keysBySlot(each)).get(each.port)!;
  const keysAt = (at: number, slot: number): number => {
    const holder = living.find(({ port }) => port === at);
    return holder ? Math.round(tallyOf(holder)[slot]!) : 0;
  };
  const owners = facts ? rangesOf(facts) : [];
  const moves = openMoves(run).map((move) => ({
    ...move,
    keysLeft: keysAt(move.fromPort, move.slot),
    keysMoved: keysAt(move.toPort, move.slot),
  }));
  // Only the owner's count, or two masters of one range would double it.
  const counts = new Float64Array(SLOT_COUNT);
  for (const { first, last, port: owner } of owners) {
    const holders = owner === undefined ? masters : living.filter(({ port }) => port === owner);
    for (const tally of holders.map(tallyOf))
      for (let slot = first; slot <= last; slot++) counts[slot]! += tally[slot]!;
  }
  for (const { slot, fromPort, toPort, keysLeft, keysMoved } of moves) {
    const owner = owners.find(({ last }) => slot <= last)?.port;
    if (owner === fromPort || owner === toPort) counts[slot] = keysLeft + keysMoved;
  }
  const keysIn = (first: number, last: number): number =>
    Math.round(counts.subarray(first, last + 1).reduce((a, b) => a + b, 0));
  const ranges = owners.map((range) => ({ ...range, keys: keysIn(range.first, range.last) }));
  return {
    port: node.port,
    state: facts?.state,
    ranges,
    moves,
    bands: Array.from({ length: SLOT_COUNT / SLOTS_PER_BAND }, (_, band) =>
      keysIn(band * SLOTS_PER_BAND, (band + 1) * SLOTS_PER_BAND - 1),
    ),
    sampled: masters.some(({ server }) => server.databases[0]!.table.size > MAX_KEYS_PER_LOOK),
    route: key === undefined ? undefined : routeOf(run, key, ranges),
  };
}

function keysBySlot({ server }: LabNode): Float64Array {
  const { keys } = server.databases[0]!.table;
  const tally = new Float64Array(SLOT_COUNT);
  const looks = Math.min(keys.length, MAX_KEYS_PER_LOOK);
  const weight = keys.length / looks;
  for (let look = 0; look < looks; look++) tally[slotOf(keys[Math.floor(look * weight)]!)]! += weight;
  return tally;
}

function rangesOf({ nodes }: ClusterFacts): Omit<SlotRangeView, 'keys'>[] {
  const owned = nodes
    .flatMap(({ port, health, slots }) => slots.map(([first, last]) => ({ first, last, port, health })))
    .sort((a, b) => a.first - b.first);
  const gap = (first: number, last: number): Omit<SlotRangeView, 'keys'>[] =>
    first > last ? [] : [{ first, last, port: undefined, health: undefined }];
  const endBefore = (index: number): number => (owned[index - 1]?.last ?? -1) + 1;
  return [
    ...owned.flatMap((range, index) => [...gap(endBefore(index), range.first - 1), range]),
    ...gap(endBefore(owned.length), SLOT_COUNT - 1),
  ];
}

export function openMoves({ nodes }: Run): Omit<MoveView, 'keysLeft' | 'keysMoved'>[] {
  const moves = new Map<string, Omit<MoveView, 'keysLeft' | 'keysMoved'>>();
  for (const node of nodes.data.filter((each) => isUp(each) && !isReplica(each))) {
    for (const { slot, direction, otherPort } of clusterFactsOf(node)?.moves ?? []) {
      const [fromPort, toPort] = direction === 'migrating' ? [node.port, otherPort] : [otherPort, node.port];
      const name = `${slot} ${fromPort} ${toPort}`;
      const known = moves.get(name) ?? { slot, fromPort, toPort, migrating: false, importing: false };
      moves.set(name, { ...known, [direction]: true });
    }
  }
  return [...moves.values()].sort((a, b) => a.slot - b.slot);
}

function routeOf(run: Run, typed: string, ranges: readonly SlotRangeView[]): KeyRoute {
  const key = bytesFromText(typed);
  const [tag, slot, holder] = [hashTagOf(key), slotOf(key), holderOf(run, key)];
  return {
    tag: tag && displayText(tag),
    crc16: crc16(tag ?? key),
    slot,
    ownerPort: ranges.find(({ last }) => slot <= last)?.port,
    holderPort: holder?.port,
    exists: holder !== undefined && isUp(holder) && holder.server.databases[0]!.peek(key) !== undefined,
  };
}
