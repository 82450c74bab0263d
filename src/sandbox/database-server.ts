import type { Process } from '../world/process.ts';
import type { Socket } from '../world/socket.ts';
import type { Query, QueryAnswer } from './messages.ts';
import { Sql } from './sql.ts';

export const DATABASE_PORT = 5432;

export interface DatabaseSettings {
  /** SQL that makes the tables and their rows. */
  readonly schema: string;
  /** How long one query takes. It sees and changes the data halfway through. */
  readonly latencyMs: number;
  /** How many queries run at once. The rest queue. */
  readonly capacity: number;
}

export interface QueryRecord {
  readonly query: Query;
  readonly answer: QueryAnswer;
  /** The port of the connection that sent it. */
  readonly client: number;
  readonly writes: boolean;
  readonly changedRows: number;
  readonly arrivedUs: number;
  readonly ranUs: number;
}

interface Job {
  readonly socket: Socket;
  readonly query: Query;
  readonly arrivedUs: number;
}

/** One packet is one JSON message. It is all ASCII, so that its characters are bytes. */
export function encodePacket(message: Query | QueryAnswer): string {
  return JSON.stringify(message).replace(
    /[\u0080-\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** The slow source of truth: SQLite behind a delay and a limited number of workers, so that overload shows as queueing. */
export class DatabaseServer {
  readonly process: Process;
  /** Direct access, outside simulated time, for checks and for changes that "someone else" makes. */
  readonly sql: Sql;
  onQuery: (record: QueryRecord) => void = () => {};
  private readonly settings: DatabaseSettings;
  private readonly queue: Job[] = [];
  private running = 0;
  /** All connections share one SQLite, so while one is in a transaction, the queries of the others wait. */
  private transaction: { readonly owner: Socket; readonly waiting: Job[] } | undefined;

  private constructor(process: Process, settings: DatabaseSettings, sql: Sql) {
    this.process = process;
    this.settings = settings;
    this.sql = sql;
    process.listen(DATABASE_PORT, (socket) => {
      socket.onData = (packet) => {
        this.queue.push({ socket, query: JSON.parse(packet), arrivedUs: process.clock.nowUs });
        this.startNext();
      };
      socket.onClose = () => {
        if (this.transaction?.owner === socket) this.execute(socket, { id: 0, sql: 'ROLLBACK', params: [] });
      };
    });
  }

  static async start(process: Process, settings: DatabaseSettings): Promise<DatabaseServer> {
    return new DatabaseServer(process, settings, await Sql.open(process, settings.schema));
  }

  /** Queries waiting for a worker. */
  get queued(): number {
    return this.queue.length;
  }

  private startNext(): void {
    const next = this.running < this.settings.capacity ? this.queue.shift() : undefined;
    if (next === undefined) return;
    const { process } = this;
    const halfUs = this.settings.latencyMs * 500;
    this.running++;
    process.after(halfUs, () => {
      const { socket, query, arrivedUs } = next;
      if (this.transaction !== undefined && this.transaction.owner !== socket) {
        this.transaction.waiting.push(next);
        this.running--;
        return this.startNext();
      }
      const { answer, changedRows } = this.execute(socket, query);
      const writes = changedRows > 0 || /^\s*(insert|update|delete|replace)\b/i.test(query.sql);
      this.onQuery({
        query,
        answer,
        client: socket.remotePort,
        writes,
        changedRows,
        arrivedUs,
        ranUs: process.clock.nowUs,
      });
      process.after(halfUs, () => {
        socket.send(encodePacket(answer));
        this.running--;
        this.startNext();
      });
    });
  }

  private execute(socket: Socket, { id, sql, params }: Query): { answer: QueryAnswer; changedRows: number } {
    try {
      const { rows, changed } = this.sql.run(sql, params);
      this.followTransaction(socket, sql);
      return { answer: { id, rows }, changedRows: changed };
    } catch (error) {
      return { answer: { id, error: `SQL error: ${(error as Error).message ?? error}` }, changedRows: 0 };
    }
  }

  private followTransaction(socket: Socket, sql: string): void {
    // A connection that has closed would never end its transaction.
    if (/^\s*begin\b/i.test(sql) && !socket.open) this.sql.run('ROLLBACK');
    else if (/^\s*begin\b/i.test(sql)) this.transaction = { owner: socket, waiting: [] };
    if (!/^\s*(commit|end|rollback)\b(?!.*\bto\b)/i.test(sql)) return;
    const waiting = this.transaction?.waiting ?? [];
    this.transaction = undefined;
    this.queue.unshift(...waiting);
    for (const _ of waiting) this.startNext();
  }
}
