import type { Bytes } from '../../resp/bytes.ts';
import { type Int64, parseInt64 } from '../syntax/integers.ts';
import { compareIds, type StreamId, wrappingDifference, wrappingSum } from '../values/stream-id.ts';
import { packedItemCount, type StreamEntry, StreamNode } from '../values/stream-node.ts';
import { demand } from './binary.ts';

const DELETED = 1;
const SHARES_FIELDS = 2;

/** A node as the items of its listpack: its counts and field names, and then each entry. */
export function nodeItems(node: StreamNode): Bytes[] {
  const items = [`${node.liveCount}`, `${node.deletedCount}`, `${node.fields.length}`].concat(node.fields, '0');
  for (const entry of node.entries) {
    const shares = node.sharesFields(entry);
    items.push(
      `${(entry.deleted ? DELETED : 0) | (shares ? SHARES_FIELDS : 0)}`,
      `${wrappingDifference(entry.ms, node.ms)}`,
      `${wrappingDifference(entry.seq, node.seq)}`,
    );
    if (!shares) items.push(`${entry.pairs.length / 2}`);
    for (const [at, text] of entry.pairs.entries()) if (!shares || at % 2 === 1) items.push(text);
    items.push(`${packedItemCount(entry, shares)}`);
  }
  return items;
}

export function nodeFromItems(id: StreamId, items: readonly Bytes[]): StreamNode {
  const input = new Items(items);
  const [liveCount, deletedCount] = [input.integer(), input.integer()];
  const node = new StreamNode(id, input.texts(Number(input.integer())));
  demand(input.integer() === 0, 'the end of the field names');
  let lastLive: StreamId | undefined;
  let deleted = 0;
  while (!input.ended) {
    const entry = readEntry(input, node);
    demand(compareIds(entry, id) >= 0 && (!lastLive || compareIds(entry, lastLive) > 0), 'ascending IDs');
    node.append(entry);
    if (entry.deleted) deleted++;
    else lastLive = entry;
  }
  demand(node.entries.length > 0 && node.liveCount === liveCount && deleted === deletedCount, 'the stated entries');
  return node;
}

function readEntry(input: Items, node: StreamNode): StreamEntry {
  const flags = Number(input.integer());
  const shares = (flags & SHARES_FIELDS) !== 0;
  const [ms, seq] = [wrappingSum(node.ms, input.integer()), wrappingSum(node.seq, input.integer())];
  const pairs = shares
    ? input.texts(node.fields.length).flatMap((value, at) => [node.fields[at]!, value])
    : input.texts(Number(input.integer()) * 2);
  const entry = { ms, seq, pairs, deleted: (flags & DELETED) !== 0 };
  demand(input.integer() === packedItemCount(entry, shares), 'an entry to end with its item count');
  return entry;
}

class Items {
  private readonly items: readonly Bytes[];
  private at = 0;

  constructor(items: readonly Bytes[]) {
    this.items = items;
  }

  get ended(): boolean {
    return this.at === this.items.length;
  }

  integer(): Int64 {
    const value = parseInt64(this.items[this.at++] ?? '');
    demand(value !== undefined, 'an integer');
    return value;
  }

  texts(count: number): Bytes[] {
    demand(count > 0 && this.at + count <= this.items.length, 'the stated fields');
    this.at += count;
    return this.items.slice(this.at - count, this.at);
  }
}
