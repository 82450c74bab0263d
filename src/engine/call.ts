import type { Command } from '../catalog/commands.ts';
import type { Bytes } from '../resp/bytes.ts';
import { type Reply, sequence } from '../resp/reply.ts';
import type { Wait } from './blocking.ts';
import type { Client } from './client.ts';
import { wrongType } from './errors.ts';
import type { Database, Purpose } from './keyspace/database.ts';
import type { Server } from './server.ts';
import { Options } from './syntax/options.ts';
import { COMMAND_US, freeingUs, MAX_INLINE_FREE_PIECES, piecesOf, workUs } from './time/costs.ts';
import type { StoredObject, Value, ValueClass } from './values/value.ts';

/** Runs one command. It checks everything before it changes anything, and throws `CommandError` to refuse. */
export type Handler = (call: Call) => Reply;

/** Handlers by the catalog's names: `get`, `config|set`. */
export type Handlers = Readonly<Record<string, Handler>>;

/** For a handler that has written its own reply, or has none yet. */
export const NO_REPLY = sequence([]);

/** One command being run: its arguments, and its way to the data. */
export class Call {
  readonly server: Server;
  readonly client: Client;
  readonly command: Command;
  readonly args: readonly Bytes[];
  readonly db: Database;
  /** Inside a transaction or a script, where nothing may block. */
  readonly nested: boolean;
  /** Elements visited, moved or freed. The time model prices them at the command's rate. */
  work = 0;
  /** Time spent on anything else: freeing a value, nested commands, a fork. */
  extraUs = 0;
  /** The part of the duration that another thread spends. Only the caller waits for it. */
  backgroundUs = 0;
  /** What this call waits for, if it blocked. */
  wait: Wait | undefined;
  /** The handler has stated its effects itself, so the command is not propagated as it came. */
  statedEffects = false;
  /** The reply repeats an error that is already in the statistics, as a script's may. */
  errorCounted = false;

  constructor(client: Client, command: Command, args: readonly Bytes[], nested: boolean) {
    this.server = client.server;
    this.client = client;
    this.command = command;
    this.args = args;
    this.db = client.db;
    this.nested = nested;
  }

  /** The first argument, which most commands take a key in. */
  get key(): Bytes {
    return this.args[1]!;
  }

  get durationUs(): number {
    return COMMAND_US + workUs(this.command, this.work) + this.extraUs;
  }

  /** An argument that the command's arity guarantees. */
  arg(index: number): Bytes {
    return this.args[index]!;
  }

  options(start: number): Options {
    return new Options(this.args, start);
  }

  /** The key's value, for reading. Throws `WRONGTYPE`. */
  read<T extends StoredObject>(key: Bytes, type: ValueClass<T>): T | undefined {
    return this.find(key, type, 'read');
  }

  /** The key's value, for changing. Throws `WRONGTYPE`. */
  write<T extends StoredObject>(key: Bytes, type: ValueClass<T>): T | undefined {
    return this.find(key, type, 'write');
  }

  /** Puts a new value under a key that `write` found missing. */
  create<T extends StoredObject>(key: Bytes, value: T): T {
    this.db.put(key, value);
    return value;
  }

  /** Charges for freeing a value that the command deletes or overwrites. */
  free(value: Value | undefined, lazily = this.server.settings['lazyfree-lazy-server-del']): void {
    this.extraUs += freeingUs(value, lazily);
    if (lazily && value !== undefined && piecesOf(value) > MAX_INLINE_FREE_PIECES) this.server.stats.lazilyFreed++;
  }

  /** Ends a `…STORE` command: the result replaces whatever the key held, and an empty one deletes it. */
  store(key: Bytes, result: StoredObject, event: string, changes = 1): number {
    const { db } = this;
    const displaced = db.lookup(key, 'write');
    if (result.size > 0) {
      this.server.budget.check(result.memoryBytes);
      db.replace(key, result);
      db.changed(key, event, changes);
    } else if (displaced !== undefined) {
      db.remove(key);
      db.changed(key, 'del');
    }
    this.free(displaced);
    return result.size;
  }

  /** States an effect in place of the command, for one that depends on the time, on chance or on waiting. May be repeated. */
  propagate(args: readonly Bytes[]): void {
    this.statedEffects = true;
    this.server.propagate(this.db, args);
  }

  /** `return call.block(…)` parks the client. The handler runs again whenever one of the keys may serve it. */
  block(wait: Wait): Reply {
    if (this.nested) return wait.timeoutReply;
    this.wait = wait;
    return NO_REPLY;
  }

  private find<T extends StoredObject>(key: Bytes, type: ValueClass<T>, purpose: Purpose): T | undefined {
    const value = this.db.lookup(key, purpose);
    if (value === undefined || value instanceof type) return value;
    throw wrongType();
  }
}
