import type { Bytes } from '../../resp/bytes.ts';

const MAX_WIDTH = 64;
const MIN_WIDTH = 16;

/** Members with their scores, at matching indexes. */
export interface ScoredMembers {
  readonly members: Bytes[];
  readonly scores: number[];
}

export type EntryTest = (score: number, member: Bytes) => boolean;

/** A leaf holds entries. A branch holds, for each child, the child itself, its first entry and its count of entries. */
interface TreeNode extends ScoredMembers {
  readonly children: TreeNode[] | undefined;
  readonly counts: number[] | undefined;
}

/**
 * Entries in order of score, then member: a counted B+ tree. A million entries are four levels deep, and a search
 * within a level reads one flat array of numbers, so it meets few cache misses.
 */
export class RankTree {
  private root: TreeNode = { members: [], scores: [], children: undefined, counts: undefined };

  /** Adds an entry that is known to be absent. */
  insert(score: number, member: Bytes): void {
    const { root } = this;
    insertUnder(root, score, member);
    if (root.members.length <= MAX_WIDTH) return;
    this.root = { members: [root.members[0]!], scores: [root.scores[0]!], children: [root], counts: [countOf(root)] };
    splitChild(this.root, 0);
  }

  /** The rank of an entry that is known to be present. */
  rankOf(score: number, member: Bytes): number {
    let rank = 0;
    for (let node = this.root; ; ) {
      const at = placeAfter(node, score, member) - 1;
      if (node.children === undefined) return rank + at;
      rank += countAhead(node, at);
      node = node.children[at]!;
    }
  }

  /** How many entries pass a test that holds up to some rank and fails from there on. */
  countWhile(test: EntryTest): number {
    let rank = 0;
    for (let node = this.root; ; ) {
      const passing = passingWidth(node, test);
      if (node.children === undefined || passing === 0) return rank + passing;
      rank += countAhead(node, passing - 1);
      node = node.children[passing - 1]!;
    }
  }

  /** The entries of ranks `[from, to)`. */
  slice(from: number, to: number): ScoredMembers {
    const found: ScoredMembers = { members: [], scores: [] };
    collect(this.root, from, to, found);
    return found;
  }

  /** Removes the ranks `[from, to)`, which must exist. */
  remove(from: number, to: number): void {
    for (let left = to - from; left > 0; ) {
      left -= removeFromLeaf(this.root, from, left);
      if (this.root.children?.length === 1) this.root = this.root.children[0]!;
    }
  }

  clone(): RankTree {
    const copy = new RankTree();
    copy.root = cloneNode(this.root);
    return copy;
  }
}

/** The index of the node's first item that sorts after this entry. */
function placeAfter({ scores, members }: TreeNode, score: number, member: Bytes): number {
  let low = 0;
  for (let high = scores.length; low < high; ) {
    const middle = (low + high) >> 1;
    const other = scores[middle]!;
    if (other < score || (other === score && members[middle]! <= member)) low = middle + 1;
    else high = middle;
  }
  return low;
}

function passingWidth({ scores, members }: TreeNode, test: EntryTest): number {
  let low = 0;
  for (let high = scores.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (test(scores[middle]!, members[middle]!)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The entries under a branch's children before this one. */
function countAhead({ counts }: TreeNode, childIndex: number): number {
  let count = 0;
  for (let at = 0; at < childIndex; at++) count += counts![at]!;
  return count;
}

function countOf(node: TreeNode): number {
  return node.counts === undefined ? node.members.length : countAhead(node, node.counts.length);
}

function insertUnder(node: TreeNode, score: number, member: Bytes): void {
  const place = placeAfter(node, score, member);
  if (node.children === undefined) {
    node.scores.splice(place, 0, score);
    node.members.splice(place, 0, member);
    return;
  }
  const at = Math.max(place - 1, 0);
  const child = node.children[at]!;
  insertUnder(child, score, member);
  node.counts![at]!++;
  if (place === 0) noteFirstEntry(node, 0);
  if (child.members.length > MAX_WIDTH) splitChild(node, at);
}

/** Removes up to `most` entries from this rank on, stopping at the end of a leaf, and tells how many went. */
function removeFromLeaf(node: TreeNode, rank: number, most: number): number {
  if (node.children === undefined) {
    node.scores.splice(rank, most);
    return node.members.splice(rank, most).length;
  }
  const counts = node.counts!;
  let at = 0;
  let within = rank;
  while (within >= counts[at]!) within -= counts[at++]!;
  const child = node.children[at]!;
  const removed = removeFromLeaf(child, within, most);
  counts[at]! -= removed;
  if (child.members.length < MIN_WIDTH) joinChildren(node, Math.max(at - 1, 0));
  else if (within === 0) noteFirstEntry(node, at);
  return removed;
}

function noteFirstEntry(branch: TreeNode, at: number): void {
  const child = branch.children![at]!;
  branch.scores[at] = child.scores[0]!;
  branch.members[at] = child.members[0]!;
}

function splitChild(branch: TreeNode, at: number): void {
  const left = branch.children![at]!;
  const half = left.members.length >> 1;
  const right: TreeNode = {
    members: left.members.splice(half),
    scores: left.scores.splice(half),
    children: left.children?.splice(half),
    counts: left.counts?.splice(half),
  };
  const moved = countOf(right);
  branch.counts![at]! -= moved;
  branch.members.splice(at + 1, 0, right.members[0]!);
  branch.scores.splice(at + 1, 0, right.scores[0]!);
  branch.children!.splice(at + 1, 0, right);
  branch.counts!.splice(at + 1, 0, moved);
}

/** Merges the next child into this one, and parts them evenly again if that is too wide. */
function joinChildren(branch: TreeNode, at: number): void {
  const left = branch.children![at]!;
  const right = branch.children!.splice(at + 1, 1)[0]!;
  left.members.push(...right.members);
  left.scores.push(...right.scores);
  left.children?.push(...right.children!);
  left.counts?.push(...right.counts!);
  branch.counts![at]! += branch.counts!.splice(at + 1, 1)[0]!;
  branch.members.splice(at + 1, 1);
  branch.scores.splice(at + 1, 1);
  noteFirstEntry(branch, at);
  if (left.members.length > MAX_WIDTH) splitChild(branch, at);
}

function collect(node: TreeNode, from: number, to: number, found: ScoredMembers): void {
  const { members, scores, children, counts } = node;
  if (children === undefined) {
    for (let at = Math.max(from, 0); at < to && at < members.length; at++) {
      found.members.push(members[at]!);
      found.scores.push(scores[at]!);
    }
    return;
  }
  for (let at = 0, start = 0; at < children.length && start < to; start += counts![at++]!) {
    if (start + counts![at]! > from) collect(children[at]!, from - start, to - start, found);
  }
}

function cloneNode({ members, scores, children, counts }: TreeNode): TreeNode {
  return {
    members: members.slice(),
    scores: scores.slice(),
    children: children?.map(cloneNode),
    counts: counts?.slice(),
  };
}
