import type { Database } from '../../engine/keyspace/database.ts';
import { keyFilter } from '../../engine/syntax/glob.ts';
import { type TypeName, typeOf } from '../../engine/values/value.ts';
import { type Bytes, bytesFromText, bytesToText } from '../../resp/bytes.ts';
import { isUp, type LabNode } from '../nodes.ts';
import type { Run } from '../run.ts';
import { displayText } from './display.ts';

export interface KeyRow {
  /** The exact name, to ask about the key with. */
  readonly key: Bytes;
  readonly name: string;
  readonly type: TypeName;
  /** Elements, or for a string, bytes. */
  readonly size: number;
  readonly expiresAtMs: number | undefined;
}

export interface NodeQuery {
  /** Absent: the node that the current terminal is on. */
  readonly port?: number;
}

export interface KeyQuery extends NodeQuery {
  readonly db: number;
  /** A glob, or plain text to find anywhere in the name. */
  readonly filter: string;
  /** 0, or the `next` of the page before. */
  readonly cursor: number;
  readonly limit: number;
}

export interface KeyPage {
  readonly rows: readonly KeyRow[];
  /** Absent on the last page. A page of a large database may be empty and still have a next. */
  readonly next: number | undefined;
  /** By name, as small databases are; large ones come newest first. */
  readonly sorted: boolean;
}

const MAX_SORTED_KEYS = 2000;
const MAX_KEYS_PER_LOOK = 200_000;
const MAX_COMPLETIONS = 50;

/** Absent if the node is down, or has fewer databases, as a cluster node does. */
export const databaseOf = (node: LabNode, index: number): Database | undefined =>
  isUp(node) ? node.server.databases[index] : undefined;

export function keyRow(db: Database, key: Bytes): KeyRow | undefined {
  const value = db.peek(key);
  if (value === undefined) return undefined;
  const expiry = db.expiryOf(key);
  const size = typeof value === 'string' ? value.length : value.size;
  return {
    key,
    name: displayText(key),
    type: typeOf(value),
    size,
    expiresAtMs: expiry === undefined ? undefined : Number(expiry),
  };
}

/** One page of keys, for a bounded amount of work however many there are. */
export function listKeys(run: Run, { port, db: index, filter, cursor, limit }: KeyQuery): KeyPage {
  const db = databaseOf(run.nodeAt(port), index);
  if (db === undefined) return { rows: [], next: undefined, sorted: true };
  const matches = keyFilter(bytesFromText(/[*?[]/.test(filter) ? filter : filter === '' ? '*' : `*${filter}*`));
  const sorted = db.table.size <= MAX_SORTED_KEYS;
  const keys = sorted ? db.table.keys.toSorted().reverse() : db.table.keys;
  const [from, to] = db.table.scanRange(cursor, MAX_KEYS_PER_LOOK);
  const rows: KeyRow[] = [];
  let at = to;
  while (at > from && rows.length < limit) {
    const key = keys[--at]!;
    const row = matches(key) ? keyRow(db, key) : undefined;
    if (row !== undefined) rows.push(row);
  }
  return { rows, next: at === 0 ? undefined : at, sorted };
}

/** The living cluster nodes, for Tab completion of their ids. */
export function completeNodes({ nodes }: Run): { id: string; port: number }[] {
  return nodes.all
    .filter(isUp)
    .flatMap(({ port, server: { mode } }) => (mode?.name === 'cluster' ? { id: mode.facts.id, port } : []));
}

/** Some live keys that start with this text, for Tab completion. */
export function completeKeys({ node }: Run, dbIndex: number, prefix: string): string[] {
  const db = databaseOf(node, dbIndex);
  if (db === undefined) return [];
  const start = bytesFromText(prefix);
  const found: Bytes[] = [];
  for (const key of db.table.keys) {
    if (key.startsWith(start) && !db.hasExpired(key) && found.push(key) === MAX_COMPLETIONS) break;
  }
  // A binary name cannot be typed as text.
  return found
    .sort()
    .map(bytesToText)
    .filter((name) => !name.includes('\uFFFD'));
}
