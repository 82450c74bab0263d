import { treeBytes } from '../memory/radix-tree.ts';
import { compareIds, firstIndexFrom, type StreamId } from './stream-id.ts';

const MAX_PAGE_ITEMS = 256;

/** Items in ID order, in pages, so that adding or removing one anywhere moves a page's worth at most. */
export class IdIndex<T extends StreamId> {
  size = 0;
  /** None is empty. */
  private readonly pages: T[][] = [];

  /** How many different times the IDs have. */
  private timeCount = 0;

  /** What the radix tree takes in which Redis would keep these IDs. */
  get treeBytes(): number {
    return treeBytes(this.size, this.timeCount);
  }

  get first(): T | undefined {
    return this.pages[0]?.[0];
  }

  get last(): T | undefined {
    return this.pages.at(-1)?.at(-1);
  }

  get(id: StreamId): T | undefined {
    const item = this.atOrBefore(id);
    return item !== undefined && compareIds(item, id) === 0 ? item : undefined;
  }

  atOrBefore(id: StreamId): T | undefined {
    const page = this.pages[this.pageIndexOf(id)];
    return page?.[lastIndexUpTo(page, id)];
  }

  /** Adds an item whose ID is known to be absent. */
  add(item: T): void {
    const { pages, last } = this;
    this.size++;
    if (last === undefined || compareIds(item, last) > 0) {
      if (last?.ms !== item.ms) this.timeCount++;
      if (last === undefined || pages.at(-1)!.length >= MAX_PAGE_ITEMS) pages.push([item]);
      else pages.at(-1)!.push(item);
      return;
    }
    const pageIndex = this.pageIndexOf(item);
    const page = pages[pageIndex]!;
    const at = firstIndexFrom(page, item);
    page.splice(at, 0, item);
    if (this.isAloneInTime(pageIndex, at)) this.timeCount++;
    if (page.length > MAX_PAGE_ITEMS) pages.splice(pageIndex + 1, 0, page.splice(MAX_PAGE_ITEMS / 2));
  }

  /** Removes an item that is known to be present. */
  remove(id: StreamId): void {
    const pageIndex = this.pageIndexOf(id);
    const page = this.pages[pageIndex]!;
    const at = firstIndexFrom(page, id);
    if (this.isAloneInTime(pageIndex, at)) this.timeCount--;
    page.splice(at, 1);
    if (page.length === 0) this.pages.splice(pageIndex, 1);
    this.size--;
  }

  /** From the first item not below `id`. The index must not change meanwhile. */
  *ascendingFrom(id: StreamId): Generator<T> {
    for (let pageIndex = this.pageIndexOf(id); pageIndex < this.pages.length; pageIndex++) {
      const page = this.pages[pageIndex]!;
      for (let at = firstIndexFrom(page, id); at < page.length; at++) yield page[at]!;
    }
  }

  /** From the last item not above `id`. The index must not change meanwhile. */
  *descendingFrom(id: StreamId): Generator<T> {
    if (this.size === 0) return;
    for (let pageIndex = this.pageIndexOf(id); pageIndex >= 0; pageIndex--) {
      const page = this.pages[pageIndex]!;
      for (let at = lastIndexUpTo(page, id); at >= 0; at--) yield page[at]!;
    }
  }

  toArray(): T[] {
    return this.pages.flat();
  }

  private isAloneInTime(pageIndex: number, at: number): boolean {
    const { pages } = this;
    const page = pages[pageIndex]!;
    const before = at > 0 ? page[at - 1] : pageIndex > 0 ? pages[pageIndex - 1]!.at(-1) : undefined;
    const after = page[at + 1] ?? pages[pageIndex + 1]?.[0];
    return before?.ms !== page[at]!.ms && after?.ms !== page[at]!.ms;
  }

  /** The last page that starts at or before `id`, or else 0. */
  private pageIndexOf(id: StreamId): number {
    let low = 0;
    for (let high = this.pages.length - 1; low < high; ) {
      const middle = (low + high + 1) >>> 1;
      if (compareIds(this.pages[middle]![0]!, id) <= 0) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}

/** In items sorted by ID, the index of the last that is not above `id`, or -1. */
export function lastIndexUpTo(items: readonly StreamId[], id: StreamId): number {
  const at = firstIndexFrom(items, id);
  return at < items.length && compareIds(items[at]!, id) === 0 ? at : at - 1;
}
