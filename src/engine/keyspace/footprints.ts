import type { Bytes } from '../../resp/bytes.ts';
import { bucketsFor, isSparse } from '../memory/buckets.ts';
import {
  ALLOCATED_ENTRY_BYTES,
  ALLOCATED_TABLE_BYTES,
  OBJECT_BYTES,
  POINTER_BYTES,
  stringBytes,
} from '../memory/layout.ts';
import { MEASURED } from '../memory/measured.ts';
import type { Server } from '../server.ts';
import { isSharedInteger, memoryOf, type Value } from '../values/value.ts';
import type { Database } from './database.ts';
import type { KeyTable } from './key-table.ts';

/** Near `maxmemory` a table puts off growing until it has this many keys for each bucket. */
const MAX_LOAD = 1.618;

/** What a key costs apart from its value. */
export function keyBytes(key: Bytes): number {
  return ALLOCATED_ENTRY_BYTES + stringBytes(key.length);
}

/** Keeps the server's memory in step with one database. Keys are named by their index in its table. */
export class Footprints {
  private readonly server: Server;
  private readonly db: Database;

  constructor(server: Server, db: Database) {
    this.server = server;
    this.db = db;
  }

  /** The table's last key is new. */
  added(key: Bytes, value: Value): void {
    const { table } = this.db;
    const { holeBytes } = table.slabs;
    const bytes = this.bytesOf(key, value);
    table.keySizes.push(bytes);
    table.keySlabs.push(table.slabs.allocate(bytes, this.server.memory.child));
    this.charge(bytes + this.refitTables(), holeBytes);
  }

  written(index: number): void {
    const { table } = this.db;
    const { child } = this.server.memory;
    const value = table.values[index]!;
    const before = table.keySizes[index]!;
    const bytes = this.bytesOf(table.keys[index]!, value);
    if (bytes === before && child === undefined) return;
    const { holeBytes } = table.slabs;
    const scattered = typeof value !== 'string' && (value.encoding === 'hashtable' || value.encoding === 'skiplist');
    table.keySizes[index] = bytes;
    table.keySlabs[index] = table.slabs.resize(table.keySlabs[index]!, before, bytes, scattered, child);
    this.charge(bytes - before, holeBytes);
  }

  /** Takes the key out of the table as well. */
  remove(index: number): void {
    const { table } = this.db;
    const { holeBytes } = table.slabs;
    const bytes = table.keySizes[index]!;
    table.slabs.free(table.keySlabs[index]!, bytes, this.server.memory.child);
    table.removeAt(index);
    this.charge(this.refitTables() - bytes, holeBytes);
  }

  expiriesChanged(): void {
    this.charge(this.refitTables(), this.db.table.slabs.holeBytes);
  }

  /** The database has a new table in place of this one. */
  replaced(old: KeyTable): void {
    const { memory, databases } = this.server;
    const { table } = this.db;
    // Either half of a swap, which frees and allocates nothing.
    if (databases.some((other) => other !== this.db && (other.table === table || other.table === old))) return;
    memory.child?.copy(old.memoryBytes + old.slabs.holeBytes);
    memory.charge(table.memoryBytes - old.memoryBytes, table.slabs.holeBytes - old.slabs.holeBytes);
  }

  /** Gives the bytes moved. */
  defragment(index: number): number {
    const { table } = this.db;
    const { holeBytes } = table.slabs;
    const bytes = table.keySizes[index]!;
    const target = table.slabs.defragment(table.keySlabs[index]!, bytes, this.server.memory.child);
    if (target === undefined) return 0;
    table.keySlabs[index] = target;
    this.charge(0, holeBytes);
    return bytes;
  }

  private bytesOf(key: Bytes, value: Value): number {
    const bytes = memoryOf(value);
    return keyBytes(key) + (bytes === OBJECT_BYTES && isSharedInteger(value, this.server.settings) ? 0 : bytes);
  }

  /** Gives the change in size of the tables of keys and of expiry times. */
  private refitTables(): number {
    const { table } = this.db;
    const before = table.overheadBytes;
    table.keyBuckets = this.fit(table.keyBuckets, table.size);
    table.expiryBuckets = this.fit(table.expiryBuckets, table.expiries.size);
    table.overheadBytes = keyTableBytes(table) + expiryTableBytes(table);
    return table.overheadBytes - before;
  }

  /** Redis finishes moving these tables in the background within moments, so the old buckets are not counted. */
  private fit(buckets: number, entries: number): number {
    if (entries <= buckets) return isSparse(buckets, entries) ? bucketsFor(entries) : buckets;
    const { settings, memory } = this.server;
    const wanted = bucketsFor(entries);
    const wouldEvict = settings.maxmemory > 0 && memory.usedBytes + wanted * POINTER_BYTES > settings.maxmemory;
    return wouldEvict && entries <= buckets * MAX_LOAD ? buckets : wanted;
  }

  private charge(bytes: number, holeBytesBefore: number): void {
    const { table } = this.db;
    table.memoryBytes += bytes;
    this.server.memory.charge(bytes, table.slabs.holeBytes - holeBytesBefore);
  }
}

/** Without the entries, which count with their keys. */
export function keyTableBytes({ keyBuckets }: KeyTable): number {
  return keyBuckets === 0 ? 0 : MEASURED.keyTableBytes + keyBuckets * POINTER_BYTES;
}

export function expiryTableBytes({ expiryBuckets, expiries }: KeyTable): number {
  if (expiryBuckets === 0) return 0;
  return ALLOCATED_TABLE_BYTES + expiryBuckets * POINTER_BYTES + expiries.size * ALLOCATED_ENTRY_BYTES;
}
