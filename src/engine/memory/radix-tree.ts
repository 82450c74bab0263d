import type { StreamId, Uint64 } from '../values/stream-id.ts';

// Redis files a stream's nodes and pending entries in radix trees, under 16-byte IDs.
const ID_BYTES = 16;
/** What `MEMORY USAGE` assumes for a node of the tree, which is several times the truth. */
const REPORTED_NODE_BYTES = 244;

export const EMPTY_TREE_BYTES = 40;
/** A leaf and its parent's pointer. */
const LEAF_BYTES = 26;
/** The run of zeros that leads from a new millisecond to its sequence numbers. */
const RUN_BYTES = 35;
const BRANCH_BYTES = 12;

/** What a tree allocates for that many IDs, with that many different times among them. */
export function treeBytes(ids: number, times: number): number {
  return ids * LEAF_BYTES + times * RUN_BYTES + Math.min(times, ids - times) * BRANCH_BYTES;
}

/** What `MEMORY USAGE` counts for a tree of these sorted IDs. */
export function reportedTreeBytes(ids: readonly StreamId[]): number {
  return ids.length * ID_BYTES + nodeCount(ids) * REPORTED_NODE_BYTES;
}

/** Neighbouring IDs part at a branch. A node of its own holds any bytes between one branch and the next, or the leaf. */
export function nodeCount(ids: readonly StreamId[]): number {
  const openDepths = [-1];
  let count = Math.max(ids.length, 1);
  for (let at = 0; at < ids.length; at++) {
    const depth = at + 1 < ids.length ? sharedBytes(ids[at]!, ids[at + 1]!) : -1;
    for (let child = ID_BYTES; child > depth; child = openDepths.pop()!) {
      const parent = openDepths.at(-1)!;
      if (child > Math.max(parent, depth) + 1) count++;
      if (parent <= depth) break;
    }
    if (depth > openDepths.at(-1)!) {
      openDepths.push(depth);
      count++;
    }
  }
  return count;
}

function sharedBytes(a: StreamId, b: StreamId): number {
  return a.ms === b.ms ? ID_BYTES - differingBytes(a.seq, b.seq) : ID_BYTES / 2 - differingBytes(a.ms, b.ms);
}

function differingBytes(a: Uint64, b: Uint64): number {
  return Math.ceil((BigInt(a) ^ BigInt(b)).toString(16).length / 2);
}
