import type { Bytes } from '../../resp/bytes.ts';
import type { Database } from '../keyspace/database.ts';
import { frequencyOf, idleSecondsOf } from '../keyspace/usage.ts';
import type { Server } from '../server.ts';
import { freeingUs } from '../time/costs.ts';

const POOL_SIZE = 16;
const KEY_COST_US = 1.5;
const SAMPLE_COST_US = 0.1;
/** Redis looks at the clock only after this many keys. */
const KEYS_PER_CHECK = 16;

interface Candidate {
  readonly db: Database;
  readonly key: Bytes;
  /** As it was when the key was sampled. The highest goes first. */
  readonly score: number;
}

/** Keeps a server under `maxmemory`, as its policy says. */
export class Eviction {
  /** Since when the server has been over the limit. */
  exceededSinceMs: number | undefined;
  private readonly server: Server;
  /** The best candidates of earlier samples, in rising order. */
  private pool: Candidate[] = [];
  private randomDbIndex = 0;
  private scheduled = false;

  constructor(server: Server) {
    this.server = server;
  }

  /** Evicts for one time slice. False if the server is over its limit and nothing can go. */
  makeRoom(): boolean {
    const { server } = this;
    if (server.pause !== undefined || server.busyScript !== undefined) return true;
    const hopeful = !this.isOver || this.evictSlice();
    if (this.isOver) {
      this.exceededSinceMs ??= server.nowMs;
    } else if (this.exceededSinceMs !== undefined) {
      server.stats.overMaxmemoryMs += server.nowMs - this.exceededSinceMs;
      this.exceededSinceMs = undefined;
    }
    return hopeful;
  }

  /** Scores under one policy mean nothing under another. */
  settingsChanged(): void {
    this.pool = [];
    if (this.isOver || this.exceededSinceMs !== undefined) this.continueAfter(0);
  }

  private get isOver(): boolean {
    const { settings, memory, isReplica } = this.server;
    if (settings.maxmemory === 0 || (isReplica && settings['replica-ignore-maxmemory'])) return false;
    // Evicting for what waits to be sent to replicas would only add to it.
    return memory.usedBytes - memory.replicaBytes > settings.maxmemory;
  }

  private evictSlice(): boolean {
    const { server } = this;
    const { settings } = server;
    if (settings['maxmemory-policy'] === 'noeviction') return false;
    const limitUs = sliceUs(settings['maxmemory-eviction-tenacity']);
    let spentUs = 0;
    let victim: Candidate | undefined;
    for (let count = 1; this.isOver; count++) {
      victim = settings['maxmemory-policy'].endsWith('random') ? this.randomVictim() : this.bestVictim();
      if (victim === undefined) break;
      spentUs += this.evict(victim);
      if (count % KEYS_PER_CHECK === 0 && spentUs > limitUs) break;
    }
    if (spentUs > 0) {
      server.dispatcher.occupy(spentUs, 'eviction');
      for (const observer of server.observers) observer.evictionCycleRan?.(spentUs);
    }
    // Commands are accepted while the rest is evicted between them.
    if (victim !== undefined && this.isOver) this.continueAfter(spentUs);
    return victim !== undefined;
  }

  /** Gives the time taken. */
  private evict({ db, key }: Candidate): number {
    const { settings } = this.server;
    const valueUs = freeingUs(db.table.get(key), settings['lazyfree-lazy-eviction']);
    db.evict(key);
    this.server.flushEffects();
    return KEY_COST_US + settings['maxmemory-samples'] * SAMPLE_COST_US + valueUs;
  }

  private continueAfter(delayUs: number): void {
    if (this.scheduled) return;
    this.scheduled = true;
    this.server.after(Math.ceil(delayUs), () => {
      this.scheduled = false;
      this.makeRoom();
    });
  }

  private get onlyVolatile(): boolean {
    return this.server.settings['maxmemory-policy'].startsWith('volatile');
  }

  private evictable({ table }: Database): { readonly keys: readonly Bytes[]; has(key: Bytes): boolean } {
    return this.onlyVolatile ? table.expiries.times : table;
  }

  /** The databases take turns. */
  private randomVictim(): Candidate | undefined {
    const { databases, random } = this.server;
    for (const _ of databases) {
      this.randomDbIndex = (this.randomDbIndex + 1) % databases.length;
      const db = databases[this.randomDbIndex]!;
      const { keys } = this.evictable(db);
      if (keys.length > 0) return { db, key: random.pick(keys), score: 0 };
    }
    return undefined;
  }

  private bestVictim(): Candidate | undefined {
    for (;;) {
      let sampled = false;
      for (const db of this.server.databases) if (db.table.size > 0 && this.sample(db)) sampled = true;
      if (!sampled) return undefined;
      for (let best = this.pool.pop(); best !== undefined; best = this.pool.pop()) {
        if (this.evictable(best.db).has(best.key)) return best;
      }
    }
  }

  /** Tells whether the database has any key to offer. */
  private sample(db: Database): boolean {
    const { settings, random } = this.server;
    const { keys } = this.evictable(db);
    const count = Math.min(settings['maxmemory-samples'], keys.length);
    for (let at = 0; at < count; at++) {
      const key = count === keys.length ? keys[at]! : random.pick(keys);
      this.offer(db, key, this.scoreOf(db, key));
    }
    return count > 0;
  }

  private offer(db: Database, key: Bytes, score: number): void {
    const { pool } = this;
    let place = 0;
    while (place < pool.length && pool[place]!.score < score) place++;
    if (place === 0 && pool.length === POOL_SIZE) return;
    pool.splice(place, 0, { db, key, score });
    if (pool.length > POOL_SIZE) pool.shift();
  }

  private scoreOf({ table }: Database, key: Bytes): number {
    const { server } = this;
    const policy = server.settings['maxmemory-policy'];
    if (policy === 'volatile-ttl') return -Number(table.expiries.get(key));
    const usage = table.usage[table.indexOf(key)]!;
    return policy.endsWith('lfu') ? -frequencyOf(server, usage) : idleSecondsOf(server, usage);
  }
}

/** `maxmemory-eviction-tenacity` gives 50 µs a step up to 10, then 15% more with each, and at 100 no limit. */
function sliceUs(tenacity: number): number {
  if (tenacity === 100) return Number.POSITIVE_INFINITY;
  let limitUs = 50 * Math.min(tenacity, 10);
  for (let step = 10; step < tenacity; step++) limitUs *= 1.15;
  return limitUs;
}
