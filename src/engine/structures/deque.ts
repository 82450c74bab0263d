const MIN_CAPACITY = 4;

/** A ring buffer: O(1) at both ends and by index. An insertion or removal moves the shorter side. */
export class Deque<T> {
  /** Read-only outside this class. */
  size = 0;
  /** Its length is a power of two. */
  private slots: (T | undefined)[] = new Array(MIN_CAPACITY);
  private head = 0;

  at(index: number): T {
    return this.slots[(this.head + index) & (this.slots.length - 1)]!;
  }

  set(index: number, item: T): void {
    this.slots[(this.head + index) & (this.slots.length - 1)] = item;
  }

  /** The items in `[from, to)`. */
  slice(from: number, to: number): T[] {
    const items: T[] = [];
    for (let index = from; index < to; index++) items.push(this.at(index));
    return items;
  }

  insert(index: number, item: T): void {
    if (this.size === this.slots.length) this.resize(this.size * 2);
    if (index * 2 < this.size) {
      this.head = (this.head - 1) & (this.slots.length - 1);
      for (let at = 0; at < index; at++) this.set(at, this.at(at + 1));
    } else {
      for (let at = this.size; at > index; at--) this.set(at, this.at(at - 1));
    }
    this.size++;
    this.set(index, item);
  }

  /** Removes the items in `[from, to)`. */
  remove(from: number, to: number): void {
    const count = to - from;
    if (count === 0) return;
    const mask = this.slots.length - 1;
    let vacated = this.head;
    if (from < this.size - to) {
      for (let at = from - 1; at >= 0; at--) this.set(at + count, this.at(at));
      this.head = (this.head + count) & mask;
    } else {
      for (let at = to; at < this.size; at++) this.set(at - count, this.at(at));
      vacated += this.size - count;
    }
    for (let step = 0; step < count; step++) this.slots[(vacated + step) & mask] = undefined;
    this.size -= count;
    while (this.size * 4 < this.slots.length && this.slots.length > MIN_CAPACITY) this.resize(this.slots.length / 2);
  }

  private resize(capacity: number): void {
    const slots = new Array<T | undefined>(capacity);
    for (let index = 0; index < this.size; index++) slots[index] = this.at(index);
    this.slots = slots;
    this.head = 0;
  }
}
