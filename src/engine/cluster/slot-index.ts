import type { Bytes } from '../../resp/bytes.ts';
import { slotOf } from '../../resp/slots.ts';
import type { Server } from '../server.ts';
import { Dict } from '../structures/dict.ts';
import { hasSlot, type Slots } from './ranges.ts';

/** A table's keys by slot. */
class SlotIndex {
  readonly bySlot = new Map<number, Dict<true>>();

  add(key: Bytes): void {
    const slot = slotOf(key);
    const keys = this.bySlot.get(slot) ?? new Dict<true>();
    if (keys.size === 0) this.bySlot.set(slot, keys);
    keys.append(key, true);
  }

  delete(key: Bytes): void {
    const slot = slotOf(key);
    const keys = this.bySlot.get(slot)!;
    keys.removeAt(keys.indexOf(key));
    if (keys.size === 0) this.bySlot.delete(slot);
  }
}

/** A flush, a load or a full sync brings a new table. Its index is made when first needed, and the table keeps it up. */
function indexOf({ databases, peeking }: Server): SlotIndex {
  const { table } = databases[0]!;
  if (table.index instanceof SlotIndex) return table.index;
  const index = new SlotIndex();
  for (const key of table.keys) index.add(key);
  // The order of its keys depends on when it was made, so a view must not leave one behind.
  if (!peeking) table.index = index;
  return index;
}

/** The index's own list, expired keys included. */
export const keysIn = (server: Server, slot: number): readonly Bytes[] => indexOf(server).bySlot.get(slot)?.keys ?? [];

export const slotsWithKeys = (server: Server): number[] => [...indexOf(server).bySlot.keys()].sort((a, b) => a - b);

/** Replicas and the append-only file hear of it, but there is no keyspace notification. */
export function dropKeysIn(server: Server, slots: Slots): void {
  const db = server.databases[0]!;
  for (const [slot, { keys }] of indexOf(server).bySlot) {
    if (!hasSlot(slots, slot)) continue;
    for (const key of [...keys]) {
      db.remove(key);
      db.changedUnannounced(key);
      server.blocking.signal(db, key);
      server.propagate(db, ['DEL', key]);
    }
  }
}
