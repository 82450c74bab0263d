import type { Bytes } from '../resp/bytes.ts';
import type { Reply } from '../resp/reply.ts';
import type { Timer } from '../world/process.ts';
import { Call } from './call.ts';
import type { Client } from './client.ts';
import { CommandError } from './errors.ts';
import { execute, noteOutcome, rejection } from './execute.ts';
import { enroll, withdraw } from './keyspace/client-index.ts';
import type { Database } from './keyspace/database.ts';
import type { Server } from './server.ts';
import { type TypeName, typeOf } from './values/value.ts';

export interface Wait {
  readonly keys: readonly Bytes[];
  /** Only a value of this type wakes the client. */
  readonly type?: TypeName;
  /** Losing the key wakes the client too. */
  readonly wakesOnLoss?: boolean;
  /** 0 waits for ever. */
  readonly timeoutMs: number;
  readonly timeoutReply: Reply;
  /** The arguments to run again with, where they must be pinned to this moment, as `$` must for `XREAD`. */
  readonly retryArgs?: readonly Bytes[];
  /** Takes the reply in place of the client, as a transaction does that has more to run. */
  resume?: (reply: Reply) => void;
}

export interface Blocked {
  readonly call: Call;
  readonly wait: Wait;
  readonly timer: Timer | undefined;
}

/** Parks clients on keys, and serves them in order once the command that made a key ready has finished. */
export class Blocking {
  private readonly server: Server;
  private readonly ready: { db: Database; key: Bytes }[] = [];

  constructor(server: Server) {
    this.server = server;
  }

  park(call: Call, wait: Wait): void {
    const { client, db } = call;
    const timer =
      wait.timeoutMs > 0
        ? this.server.after(wait.timeoutMs * 1000, () => this.interrupt(client, wait.timeoutReply))
        : undefined;
    client.blocked = { call, wait, timer };
    for (const key of wait.keys) enroll(db.waiters, key, client);
    for (const observer of this.server.observers) observer.commandBlocked?.(call);
  }

  /** The command has run, and its reply waits for the work that it left to another thread. */
  withhold(call: Call, reply: Reply): void {
    const { client, backgroundUs } = call;
    const wait = { keys: [], timeoutMs: backgroundUs / 1000, timeoutReply: reply };
    client.blocked = { call, wait, timer: this.server.after(backgroundUs, () => this.answer(client, reply)) };
  }

  /** Ends a client's wait with this reply, and without running its command. */
  interrupt(client: Client, reply: Reply): void {
    if (client.blocked === undefined) return;
    noteOutcome(client.blocked.call, reply);
    this.answer(client, reply);
  }

  /** Ends a call that has held the thread while it waited, as `MIGRATE` does. */
  conclude(call: Call, reply: Reply): void {
    noteOutcome(call, reply);
    const resume = call.wait?.resume;
    if (resume === undefined) this.answer(call.client, reply);
    else resume(reply);
  }

  release(client: Client): void {
    if (client.blocked === undefined) return;
    const { call, wait, timer } = client.blocked;
    timer?.cancel();
    for (const key of wait.keys) withdraw(call.db.waiters, key, client);
    client.blocked = undefined;
  }

  signal(db: Database, key: Bytes): void {
    if (db.waiters.has(key)) this.ready.push({ db, key });
  }

  serveReady(): void {
    if (this.ready.length === 0) return;
    // Serving a client may make more keys ready; the loop sees those too.
    for (const { db, key } of this.ready) {
      for (const client of db.waiters.get(key) ?? []) this.retry(client, db, key);
    }
    this.ready.length = 0;
  }

  private retry(client: Client, db: Database, key: Bytes): void {
    const { call, wait } = client.blocked!;
    const value = db.lookup(key, 'quiet');
    if (!wait.wakesOnLoss && (value === undefined || typeOf(value) !== wait.type)) return;
    const again = new Call(client, call.command, wait.retryArgs ?? call.args, false);
    const refusal = this.refusalOf(call);
    const reply = refusal === undefined ? execute(again) : rejection(this.server, call.command, refusal);
    if (again.wait === undefined) this.answer(client, reply);
    this.server.flushEffects();
  }

  /** The user's rights may have changed during the wait, and the key may have gone to another node. */
  private refusalOf({ client, command, args }: Call): string | undefined {
    const { access, mode } = this.server;
    const denial = access?.denial(client, command, args, 'toplevel');
    if (denial !== undefined) return `NOPERM ${denial}`;
    try {
      mode?.admit?.(client, command, args);
      return undefined;
    } catch (error) {
      if (error instanceof CommandError) return error.message;
      throw error;
    }
  }

  private answer(client: Client, reply: Reply): void {
    this.release(client);
    client.reply(reply);
    client.finishCommand();
    this.server.dispatcher.wake(client);
  }
}
