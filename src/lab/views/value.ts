import { inspect } from '../../engine/inspect.ts';
import { encodingOf } from '../../engine/values/value.ts';
import { type Bytes, bytesToArray } from '../../resp/bytes.ts';
import { type PlainReply, plainReply } from '../../resp/reply.ts';
import type { Run } from '../run.ts';
import { displayText } from './display.ts';
import { databaseOf, type KeyRow, keyRow, type NodeQuery } from './keys.ts';

/** A page of a value, in the shape that its picture needs. All text is ready to show. */
export type Picture =
  | { readonly kind: 'text'; readonly text: string }
  | { readonly kind: 'bitmap'; readonly bytes: Uint8Array; readonly setBits: number }
  | { readonly kind: 'hyperloglog'; readonly estimate: number; readonly dense: boolean }
  | { readonly kind: 'list' | 'set'; readonly items: readonly string[] }
  | {
      readonly kind: 'hash';
      readonly fields: readonly { field: string; value: string; expiresAtMs: number | undefined }[];
    }
  | { readonly kind: 'zset'; readonly members: readonly { member: string; score: string }[] }
  | {
      readonly kind: 'geo';
      readonly places: readonly { member: string; score: string; longitude: number; latitude: number }[];
    }
  | {
      readonly kind: 'stream';
      readonly entries: readonly { id: string; fields: readonly (readonly [string, string])[] }[];
    };

export interface ValueQuery extends NodeQuery {
  readonly db: number;
  readonly key: Bytes;
  /** Absent for the first page, else the `next` of the page before. For a list, sorted set or bitmap it is an index. */
  readonly from?: string;
}

export interface ValuePage extends KeyRow {
  readonly encoding: string;
  readonly picture: Picture;
  readonly next: string | undefined;
}

export const PAGE_ITEMS = 32;

type Read = <T extends PlainReply>(command: string, ...args: (Bytes | number)[]) => Promise<T>;
type Page = Pick<ValuePage, 'picture' | 'next'>;
interface Source {
  readonly read: Read;
  readonly from: string | undefined;
  readonly size: number;
  readonly use: string | undefined;
}

export async function viewValue(run: Run, { port, db: index, key, from }: ValueQuery): Promise<ValuePage | undefined> {
  const node = run.nodeAt(port);
  const db = databaseOf(node, index);
  const row = db && keyRow(db, key);
  if (db === undefined || row === undefined) return undefined;
  const encoding = encodingOf(db.peek(key)!);
  const read: Read = async (command, ...args) =>
    plainReply(await inspect(node.server, index, [command, key, ...args.map(String)])) as never;
  return {
    ...row,
    encoding,
    ...(await PAGES[row.type]({ read, from, size: row.size, use: run.changesOf(node).useOf(key) })),
  };
}

function inPairs(flat: readonly Bytes[]): [Bytes, Bytes][] {
  return Array.from({ length: flat.length / 2 }, (_, at) => [flat[at * 2]!, flat[at * 2 + 1]!]);
}

function indexPage({ from, size }: Source): { first: number; last: number; next: string | undefined } {
  const first = Number(from ?? 0);
  return {
    first,
    last: first + PAGE_ITEMS - 1,
    next: first + PAGE_ITEMS < size ? String(first + PAGE_ITEMS) : undefined,
  };
}

async function scanPage(
  { read, from }: Source,
  command: string,
): Promise<{ items: Bytes[]; next: string | undefined }> {
  const [cursor, items] = await read<[Bytes, Bytes[]]>(command, from ?? 0, 'COUNT', PAGE_ITEMS);
  return { items, next: cursor === '0' ? undefined : cursor };
}

const PAGES: Readonly<Record<KeyRow['type'], (source: Source) => Promise<Page>>> = {
  async string(source) {
    const { read, use } = source;
    const head = await read<Bytes>('GETRANGE', 0, 1023);
    const estimate = head.startsWith('HYLL') ? await read('PFCOUNT') : undefined;
    if (typeof estimate === 'number')
      return { picture: { kind: 'hyperloglog', estimate, dense: head[4] === '\0' }, next: undefined };
    if (use !== 'bitmap') return { picture: { kind: 'text', text: displayText(head) }, next: undefined };
    const { first, last, next } = indexPage(source);
    const bytes = bytesToArray(await read<Bytes>('GETRANGE', first, last));
    return { picture: { kind: 'bitmap', bytes, setBits: await read<number>('BITCOUNT') }, next };
  },

  async list(source) {
    const { first, last, next } = indexPage(source);
    return {
      picture: { kind: 'list', items: (await source.read<Bytes[]>('LRANGE', first, last)).map(displayText) },
      next,
    };
  },

  async set(source) {
    const { items, next } = await scanPage(source, 'SSCAN');
    return { picture: { kind: 'set', items: items.map(displayText) }, next };
  },

  async hash(source) {
    const { items, next } = await scanPage(source, 'HSCAN');
    const pairs = inPairs(items);
    const times = await source.read<number[]>('HPEXPIRETIME', 'FIELDS', pairs.length, ...pairs.map(([field]) => field));
    const fields = pairs.map(([field, value], at) => ({
      field: displayText(field),
      value: displayText(value),
      expiresAtMs: times[at]! > 0 ? times[at] : undefined,
    }));
    return { picture: { kind: 'hash', fields }, next };
  },

  async zset(source) {
    const { first, last, next } = indexPage(source);
    const pairs = inPairs(await source.read<Bytes[]>('ZRANGE', first, last, 'WITHSCORES'));
    const members = pairs.map(([member, score]) => ({ member: displayText(member), score }));
    if (source.use !== 'geo') return { picture: { kind: 'zset', members }, next };
    const positions = await source.read<(Bytes[] | null)[]>('GEOPOS', ...pairs.map(([member]) => member));
    const places = members.map((each, at) => ({
      ...each,
      longitude: Number(positions[at]?.[0]),
      latitude: Number(positions[at]?.[1]),
    }));
    return { picture: { kind: 'geo', places }, next };
  },

  /** Newest first, since that is where a stream changes. */
  async stream({ read, from }) {
    const found = await read<[Bytes, Bytes[]][]>('XREVRANGE', from ?? '+', '-', 'COUNT', PAGE_ITEMS + 1);
    const entries = found
      .slice(0, PAGE_ITEMS)
      .map(([id, flat]) => ({ id, fields: inPairs(flat.slice(0, 2 * PAGE_ITEMS).map(displayText)) }));
    return { picture: { kind: 'stream', entries }, next: found[PAGE_ITEMS]?.[0] };
  },
};
