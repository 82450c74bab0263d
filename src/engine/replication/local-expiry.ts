import type { Bytes } from '../../resp/bytes.ts';
import type { Database } from '../keyspace/database.ts';
import type { Server } from '../server.ts';
import { Deadlines } from '../structures/deadlines.ts';

/** The keys that clients of a writable replica gave an expiry. The master knows nothing of them, so will send no `DEL`. */
export class LocalExpiry {
  private readonly server: Server;
  private readonly deadlines = new Map<Database, Deadlines>();

  constructor(server: Server) {
    this.server = server;
  }

  note(db: Database, key: Bytes): void {
    const atMs = db.expiryOf(key);
    if (atMs === undefined) return;
    if (!this.deadlines.has(db)) this.deadlines.set(db, new Deadlines());
    this.deadlines.get(db)!.set(key, atMs);
  }

  sweep(): void {
    const { nowMs, expiry, busyScript } = this.server;
    if (expiry.suspended || busyScript !== undefined) return;
    for (const [db, deadlines] of this.deadlines) {
      while (deadlines.earliestMs() < nowMs) {
        const key = deadlines.first()!;
        if (db.expiryOf(key) === deadlines.get(key)) db.expire(key);
        deadlines.delete(key);
      }
    }
  }
}
