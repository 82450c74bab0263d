import type { Bytes } from '../../resp/bytes.ts';
import type { Server } from '../server.ts';
import type { Int64 } from '../syntax/integers.ts';
import { hasVanished, type TypeName, typeOf, type Value } from '../values/value.ts';
import type { ClientIndex } from './client-index.ts';
import { Footprints } from './footprints.ts';
import { KeyTable } from './key-table.ts';
import { newUsage, touchedUsage } from './usage.ts';

/**
 * Why a key is looked up. `read` counts a hit or a miss and marks the key as used; `write` only marks it;
 * `check` only counts, as for `EXISTS` and `TTL`; `count` is a `check` that sends no `keymiss`; `quiet` does nothing.
 */
export type Purpose = 'read' | 'write' | 'check' | 'count' | 'quiet';

/**
 * One numbered database. Every command finds keys through `lookup` and reports its writes through `changed`;
 * expiry, usage, `WATCH`, blocked clients, observers, memory and propagation all hang on those two.
 */
export class Database {
  readonly index: number;
  table = new KeyTable();
  readonly watchers: ClientIndex = new Map();
  /** Blocked clients, longest waiting first. */
  readonly waiters: ClientIndex = new Map();
  readonly footprints: Footprints;
  private readonly server: Server;

  constructor(server: Server, index: number) {
    this.server = server;
    this.index = index;
    this.footprints = new Footprints(server, this);
  }

  lookup(key: Bytes, purpose: Purpose): Value | undefined {
    const { server, table } = this;
    if (server.peeking) return this.peek(key);
    let index = table.indexOf(key);
    let remainder: Value | undefined;
    if (index >= 0 && this.isDue(key)) {
      if (server.expiry.onlyHides) {
        remainder = this.peek(key);
        if (remainder === undefined) index = -1;
      } else {
        this.expire(key);
        index = table.indexOf(key);
      }
    }
    const counts = purpose !== 'write' && purpose !== 'quiet';
    if (index < 0) {
      if (counts) server.stats.keyspaceMisses++;
      if (counts && purpose !== 'count') this.announce(key, 'keymiss', undefined);
      return undefined;
    }
    if (counts) server.stats.keyspaceHits++;
    if ((purpose === 'read' || purpose === 'write') && !server.caller?.leavesUsageAlone) {
      table.usage[index] = touchedUsage(server, table.usage[index]!);
    }
    return remainder ?? table.values[index];
  }

  /** What a command would find, without the slightest effect on the server. */
  peek(key: Bytes): Value | undefined {
    const value = this.table.get(key);
    if (value === undefined || !this.isDue(key)) return value;
    if (this.hasExpired(key) || typeof value === 'string') return undefined;
    const remainder = value.clone();
    remainder.expireFields(this.server.nowMs);
    return hasVanished(remainder) ? undefined : remainder;
  }

  /** True for a key that is past its time but not yet removed. */
  hasExpired(key: Bytes): boolean {
    const atMs = this.table.expiries.get(key);
    return atMs !== undefined && atMs < this.server.expiry.nowMs;
  }

  /** Stores a value and keeps any expiry. The key must have been looked up first, and `changed` must follow. */
  put(key: Bytes, value: Value): void {
    const { table } = this;
    const index = table.indexOf(key);
    if (index >= 0) {
      table.values[index] = value;
      this.footprints.written(index);
      return;
    }
    table.append(key, value);
    table.usage[table.size - 1] = newUsage(this.server);
    this.footprints.added(key, value);
    this.announce(key, 'new', typeOf(value));
  }

  /** Like `put`, but the key starts afresh, with no expiry. */
  replace(key: Bytes, value: Value): void {
    this.put(key, value);
    this.clearExpiry(key);
  }

  /** Takes the key out, and tells whether it was there. `changed` must follow. */
  remove(key: Bytes): boolean {
    const index = this.table.indexOf(key);
    if (index >= 0) this.footprints.remove(index);
    return index >= 0;
  }

  expiryOf(key: Bytes): Int64 | undefined {
    return this.table.expiries.get(key);
  }

  setExpiry(key: Bytes, atMs: Int64): void {
    this.table.expiries.set(key, atMs);
    this.footprints.expiriesChanged();
    this.server.expiry.expect(Number(atMs));
  }

  /** Tells whether the key had one. */
  clearExpiry(key: Bytes): boolean {
    const had = this.table.expiries.delete(key);
    if (had) this.footprints.expiriesChanged();
    return had;
  }

  /**
   * Records a write, under its keyspace-notification name. A collection left empty is deleted here.
   * `changes` is what it counts towards the `save` rules: usually the elements affected.
   */
  changed(key: Bytes, event: string, changes = 1): void {
    this.server.stats.writes++;
    this.server.saving.count(changes);
    this.record(key, event);
  }

  /** Records a write that `WATCH`, blocked clients and client-side caches do not notice, as to a stream's consumer groups. */
  changedQuietly(key: Bytes, event?: string, changes = 1): void {
    const value = this.recount(key);
    this.server.stats.writes++;
    this.server.saving.count(changes);
    if (event !== undefined) this.announce(key, event, value === undefined ? undefined : typeOf(value));
  }

  /** Records a write that has no keyspace notification, as when `PFCOUNT` stores its count. */
  changedUnannounced(key: Bytes): void {
    this.changedQuietly(key);
    this.spoilWatches(key);
    for (const observer of this.server.observers) observer.keyModified?.(this, key, '');
  }

  /** Records a change of encoding, which only the memory count notices. */
  reencoded(key: Bytes): void {
    this.recount(key);
  }

  /** Removes the key if its time has passed, or else its fields whose time has. */
  expire(key: Bytes): void {
    const { server } = this;
    const value = this.table.get(key);
    if (this.hasExpired(key)) {
      this.remove(key);
      server.stats.expiredKeys++;
      server.propagate(this, ['DEL', key]);
      this.record(key, 'expired');
    } else if (typeof value === 'object') {
      const fields = value.expireFields(server.nowMs);
      server.stats.expiredFields += fields.length;
      server.propagate(this, ['HDEL', key].concat(fields));
      this.record(key, 'hexpired');
    }
  }

  /** Removes an existing key to make room. */
  evict(key: Bytes): void {
    this.remove(key);
    this.server.stats.evictedKeys++;
    this.server.propagate(this, ['DEL', key]);
    this.record(key, 'evicted');
  }

  /** Puts other contents in place of all keys, for a flush or a swap. */
  replaceTable(table: KeyTable): void {
    const { server, table: old } = this;
    this.table = table;
    this.footprints.replaced(old);
    server.stats.writes++;
    for (const key of this.watchers.keys()) if (old.has(key) || table.has(key)) this.spoilWatches(key);
    for (const key of this.waiters.keys()) server.blocking.signal(this, key);
    for (const observer of server.observers) observer.databaseReplaced?.(this);
  }

  /** Sends a keyspace notification and nothing else, for a second event of one write. */
  announce(key: Bytes, event: string, type: TypeName | undefined): void {
    for (const observer of this.server.observers) observer.keyEvent?.(this, key, event, type);
  }

  private record(key: Bytes, event: string): void {
    const value = this.recount(key);
    const vanished = typeof value === 'object' && hasVanished(value);
    if (vanished) this.remove(key);
    if (this.watchers.size > 0) this.spoilWatches(key);
    if (this.waiters.size > 0) this.server.blocking.signal(this, key);
    const { observers } = this.server;
    if (observers.length === 0) return;
    for (const observer of observers) observer.keyModified?.(this, key, event);
    this.announce(key, event, value === undefined ? undefined : typeOf(value));
    if (vanished) this.announce(key, 'del', undefined);
  }

  /** Brings the memory count and the field-expiry index up to date with the key's value. */
  private recount(key: Bytes): Value | undefined {
    const { fieldExpiries } = this.table;
    const index = this.table.indexOf(key);
    const value = index < 0 ? undefined : this.table.values[index];
    let dueMs = Number.POSITIVE_INFINITY;
    if (typeof value === 'object') {
      this.footprints.written(index);
      dueMs = value.nextExpiryMs();
    }
    if (dueMs === Number.POSITIVE_INFINITY) {
      fieldExpiries.delete(key);
    } else {
      fieldExpiries.set(key, dueMs);
      this.server.expiry.expect(dueMs);
    }
    return value;
  }

  private isDue(key: Bytes): boolean {
    const fieldMs = this.table.fieldExpiries.get(key);
    return (fieldMs !== undefined && fieldMs < this.server.expiry.nowMs) || this.hasExpired(key);
  }

  private spoilWatches(key: Bytes): void {
    for (const client of this.watchers.get(key) ?? []) client.watchSpoiled = true;
  }
}
