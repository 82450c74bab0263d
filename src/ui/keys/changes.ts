import type { Picture } from '../../lab/views/value.ts';

const REMEMBERED_PAGES = 20;

/** The pages of values that were shown lately, to tell what has changed in them. */
export class PageMemory {
  private readonly pages = new Map<string, { picture: Picture; changed: ReadonlySet<number> }>();

  /** The elements of the page's latest change. Seeing the same page again is no change. */
  compare(id: string, picture: Picture | undefined): ReadonlySet<number> {
    const before = this.pages.get(id);
    this.pages.delete(id);
    if (picture === undefined) return new Set();
    const same = before !== undefined && JSON.stringify(before.picture) === JSON.stringify(picture);
    const changed = same ? before.changed : changedElements(before?.picture, picture);
    this.pages.set(id, { picture, changed });
    if (this.pages.size > REMEMBERED_PAGES) this.pages.delete(this.pages.keys().next().value!);
    return changed;
  }
}

function elementsOf(picture: Picture): readonly unknown[] {
  switch (picture.kind) {
    case 'list':
    case 'set':
      return picture.items;
    case 'hash':
      return picture.fields;
    case 'zset':
      return picture.members;
    case 'geo':
      return picture.places;
    case 'stream':
      return picture.entries;
    default:
      return [picture];
  }
}

/** The positions of the elements that are new or different since `before`, the same page of the same key. */
function changedElements(before: Picture | undefined, after: Picture): ReadonlySet<number> {
  if (before?.kind !== after.kind) return new Set();
  if (before.kind === 'bitmap' && after.kind === 'bitmap') return changedBits(before.bytes, after.bytes);
  const old = elementsOf(before).map((element) => JSON.stringify(element));
  const now = elementsOf(after).map((element) => JSON.stringify(element));
  // A list may hold equal items, so those that kept their place at either end are matched first.
  let head = 0;
  while (head < now.length && now[head] === old[head]) head++;
  let tail = 0;
  while (head + tail < Math.min(now.length, old.length) && now.at(-1 - tail) === old.at(-1 - tail)) tail++;
  const unmatched = old.slice(head, old.length - tail);
  const changed = new Set<number>();
  for (let at = head; at < now.length - tail; at++) {
    const match = unmatched.indexOf(now[at]!);
    if (match < 0) changed.add(at);
    else unmatched.splice(match, 1);
  }
  return changed;
}

/** Bit 0 is the highest bit of the first byte, as in Redis. */
export function bitAt(bytes: Uint8Array, offset: number): number {
  return ((bytes[offset >> 3] ?? 0) >> (7 - (offset & 7))) & 1;
}

function changedBits(before: Uint8Array, after: Uint8Array): Set<number> {
  const offsets = Array.from({ length: after.length * 8 }, (_, offset) => offset);
  return new Set(offsets.filter((offset) => bitAt(before, offset) !== bitAt(after, offset)));
}
