import type { Bytes } from '../../resp/bytes.ts';
import { allocationOf } from '../memory/layout.ts';
import type { Settings } from '../settings.ts';
import { Deque } from '../structures/deque.ts';
import { EMPTY_PACK_BYTES, packedBytes } from './packed-size.ts';
import { StoredObject } from './value.ts';

export type ListEnd = 'left' | 'right';

/** A run of elements that Redis would keep in one listpack. */
interface Node {
  count: number;
  bytes: number;
}

/** A quicklist's header, and each node's. */
const HEADER_BYTES = 40;
const ALLOCATED_HEADER_BYTES = allocationOf(HEADER_BYTES);
/** What Redis allows for an entry's framing when it asks whether an element fits a node. */
const FRAMING_BYTES = 8;

/** `list-max-listpack-size` is a count of elements, or from -1 to -5 a size from 4 to 64 kB. */
function maxNodeBytes(settings: Settings): number {
  const setting = settings['list-max-listpack-size'];
  return setting >= 0 ? 8192 : 2048 << Math.min(-setting, 5);
}

function maxNodeCount(settings: Settings): number {
  const setting = settings['list-max-listpack-size'];
  return setting >= 0 ? Math.max(setting, 1) : Number.POSITIVE_INFINITY;
}

function fitsNode(count: number, bytes: number, settings: Settings): boolean {
  return bytes <= maxNodeBytes(settings) && count <= maxNodeCount(settings);
}

/**
 * A list. The elements sit in one ring buffer; `nodes` only tallies how Redis would cut them up,
 * which decides the encoding and the memory used.
 */
export class ListValue extends StoredObject {
  readonly type = 'list';
  encoding: 'listpack' | 'quicklist' = 'listpack';
  private readonly items = new Deque<Bytes>();
  /** Never empty, and only an empty list has an empty node. */
  private readonly nodes = new Deque<Node>();
  /** What the nodes' listpacks are allocated. */
  private packBytes = 0;

  constructor() {
    super();
    this.addNode(0);
  }

  static of(elements: readonly Bytes[], settings: Settings): ListValue {
    const list = new ListValue();
    list.encoding = 'quicklist';
    for (const element of elements) list.push('right', element, settings);
    if (list.nodes.size === 1 && fitsNode(list.size, list.firstNodeBytes, settings)) list.encoding = 'listpack';
    return list;
  }

  get size(): number {
    return this.items.size;
  }

  get memoryBytes(): number {
    return this.packBytes + (this.encoding === 'listpack' ? 0 : (this.nodes.size + 1) * ALLOCATED_HEADER_BYTES);
  }

  override reportedBytes(samples: number): number {
    if (this.encoding === 'listpack') return this.packBytes;
    // The first nodes are measured, and the other elements are taken to cost what theirs do.
    const seen = this.nodes.slice(0, Math.min(samples || this.nodes.size, this.nodes.size));
    const bytes = seen.reduce((sum, node) => sum + HEADER_BYTES + allocationOf(node.bytes), 0);
    return HEADER_BYTES + Math.floor((bytes * this.size) / seen.reduce((sum, node) => sum + node.count, 0));
  }

  at(index: number): Bytes {
    return this.items.at(index);
  }

  /** A copy of the elements in `[from, to)`. */
  slice(from = 0, to = this.size): Bytes[] {
    return this.items.slice(from, to);
  }

  /** Becomes a quicklist if that much more would overfill a listpack. Redis asks before it knows that it will add any. */
  expect(count: number, bytes: number, settings: Settings): void {
    if (!fitsNode(this.size + count, this.firstNodeBytes + bytes, settings)) this.encoding = 'quicklist';
  }

  /** Pushes the elements from index `start` on, one after another. */
  pushAll(end: ListEnd, elements: readonly Bytes[], start: number, settings: Settings): void {
    let bytes = 0;
    for (let at = start; at < elements.length; at++) bytes += elements[at]!.length;
    this.expect(elements.length - start, bytes, settings);
    for (let at = start; at < elements.length; at++) this.push(end, elements[at]!, settings);
  }

  /** The list must not be empty. */
  pop(end: ListEnd, settings: Settings): Bytes {
    const element = this.take(end);
    this.compact(settings);
    return element;
  }

  /** Moves an element from one end of this list to an end of any list, this one included. */
  move(from: ListEnd, target: ListValue, to: ListEnd, settings: Settings): Bytes {
    const element = this.take(from);
    target.expect(1, element.length, settings);
    target.push(to, element, settings);
    this.compact(settings);
    return element;
  }

  /** Puts an element before or after the one at `index`. */
  insert(index: number, side: ListEnd, element: Bytes, settings: Settings): void {
    const [place, start] = this.locate(index);
    const position = side === 'left' ? index : index + 1;
    const hadRoom = this.hasRoom(this.nodes.at(place), element, settings);
    this.items.insert(position, element);
    this.tally(this.nodes.at(place), element, 1);
    if (!hadRoom) this.splitAround(place, start, position, settings);
  }

  replace(index: number, element: Bytes, settings: Settings): void {
    const [place, start] = this.locate(index);
    const node = this.nodes.at(place);
    this.tally(node, this.at(index), -1);
    this.tally(node, element, 1);
    this.items.set(index, element);
    if (this.encoding === 'quicklist' && node.bytes > maxNodeBytes(settings)) {
      this.splitAround(place, start, index, settings);
    }
    this.compact(settings);
  }

  /** Removes the elements at these ascending indexes, in one pass. */
  removeAll(indexes: readonly number[], settings: Settings): void {
    const first = indexes[0];
    if (first === undefined) return;
    const end = indexes.at(-1)! + 1;
    const [firstPlace, start] = this.locate(first);
    let place = firstPlace;
    let nodeEnd = start + this.nodes.at(place).count;
    let removed = 0;
    for (let index = first; index < end; index++) {
      if (index === nodeEnd) nodeEnd += this.nodes.at(++place).count;
      if (index === indexes[removed]) {
        this.tally(this.nodes.at(place), this.at(index), -1);
        removed++;
      } else {
        this.items.set(index - removed, this.at(index));
      }
    }
    this.items.remove(end - removed, end);
    for (; place >= firstPlace; place--) this.dropIfEmpty(place);
    this.compact(settings);
  }

  /** Keeps only `[from, to)`. */
  trim(from: number, to: number, settings: Settings): void {
    while (this.size > to) this.take('right');
    while (this.size > to - from) this.take('left');
    this.compact(settings);
  }

  clone(): ListValue {
    const copy = new ListValue();
    copy.encoding = this.encoding;
    copy.packBytes = this.packBytes;
    copy.nodes.remove(0, 1);
    for (let at = 0; at < this.nodes.size; at++) copy.nodes.insert(at, { ...this.nodes.at(at) });
    for (let at = 0; at < this.size; at++) copy.items.insert(at, this.at(at));
    return copy;
  }

  private get firstNodeBytes(): number {
    return this.nodes.at(0).bytes;
  }

  private push(end: ListEnd, element: Bytes, settings: Settings): void {
    const left = end === 'left';
    let node = this.nodes.at(left ? 0 : this.nodes.size - 1);
    if (!this.hasRoom(node, element, settings)) node = this.addNode(left ? 0 : this.nodes.size);
    this.items.insert(left ? 0 : this.size, element);
    this.tally(node, element, 1);
  }

  private take(end: ListEnd): Bytes {
    const index = end === 'left' ? 0 : this.size - 1;
    const place = end === 'left' ? 0 : this.nodes.size - 1;
    const element = this.at(index);
    this.items.remove(index, index + 1);
    this.tally(this.nodes.at(place), element, -1);
    this.dropIfEmpty(place);
    return element;
  }

  /** Only a single node at half its limit turns back into a listpack, so that a list at the limit does not flap. */
  private compact(settings: Settings): void {
    if (this.nodes.size > 1 || this.encoding === 'listpack') return;
    const counted = settings['list-max-listpack-size'] >= 0;
    if (fitsNode(this.size * 2, this.firstNodeBytes * (counted ? 1 : 2), settings)) this.encoding = 'listpack';
  }

  private hasRoom({ count, bytes }: Node, element: Bytes, settings: Settings): boolean {
    if (this.encoding === 'listpack' || count === 0) return true;
    return fitsNode(count + 1, bytes + element.length + FRAMING_BYTES, settings);
  }

  private tally(node: Node, element: Bytes, sign: 1 | -1): void {
    node.count += sign;
    this.resizeNode(node, node.bytes + sign * packedBytes(element));
  }

  private resizeNode(node: Node, bytes: number): void {
    this.packBytes += allocationOf(bytes) - allocationOf(node.bytes);
    node.bytes = bytes;
  }

  /** The place of the node that holds an index, and the index of that node's first element. */
  private locate(index: number): [place: number, start: number] {
    const { nodes } = this;
    const nearHead = index * 2 < this.size;
    let place = nearHead ? 0 : nodes.size;
    let start = nearHead ? 0 : this.size;
    while (start > index) start -= nodes.at(--place).count;
    while (start + nodes.at(place).count <= index) start += nodes.at(place++).count;
    return [place, start];
  }

  /** Cuts an overfull node on both sides of one element, and then joins the pieces and neighbours that fit together. */
  private splitAround(place: number, start: number, index: number, settings: Settings): void {
    const cuts = [start, index, index + 1, start + this.nodes.at(place).count];
    this.removeNode(place);
    for (let piece = 0; piece < 3; piece++) {
      const node = this.addNode(place + piece);
      for (let at = cuts[piece]!; at < cuts[piece + 1]!; at++) this.tally(node, this.at(at), 1);
    }
    for (let at = Math.min(place + 3, this.nodes.size - 1); at >= Math.max(place, 1); at--) this.join(at, settings);
  }

  /** Merges a node into the one before it, if they fit together. */
  private join(place: number, settings: Settings): void {
    const [before, node] = [this.nodes.at(place - 1), this.nodes.at(place)];
    const count = before.count + node.count;
    const bytes = before.bytes + node.bytes - EMPTY_PACK_BYTES;
    if (before.count > 0 && node.count > 0 && !fitsNode(count, bytes, settings)) return;
    before.count = count;
    this.resizeNode(before, bytes);
    this.removeNode(place);
  }

  private addNode(place: number): Node {
    const node = { count: 0, bytes: EMPTY_PACK_BYTES };
    this.nodes.insert(place, node);
    this.packBytes += allocationOf(node.bytes);
    return node;
  }

  private removeNode(place: number): void {
    this.packBytes -= allocationOf(this.nodes.at(place).bytes);
    this.nodes.remove(place, place + 1);
  }

  private dropIfEmpty(place: number): void {
    if (this.nodes.at(place).count === 0 && this.nodes.size > 1) this.removeNode(place);
  }
}
