import type { Bytes } from '../../resp/bytes.ts';
import { parseInt64 } from '../syntax/integers.ts';

export type TypeName = 'string' | 'list' | 'set' | 'zset' | 'hash' | 'stream';

/** A value that commands change in place. */
export abstract class StoredObject {
  abstract readonly type: TypeName;
  /** What `OBJECT ENCODING` answers. */
  abstract readonly encoding: string;
  /** Elements, or for a string, bytes. */
  abstract readonly size: number;
  /** An estimate of what the value takes in Redis. It is read after every change, so it must cost O(1). */
  abstract readonly memoryBytes: number;
  /** The `memoryBytes` that the database last counted. */
  chargedBytes = 0;

  abstract clone(): StoredObject;

  /** When the first part of this value expires. Only hashes have such parts. */
  nextExpiryMs(): number {
    return Number.POSITIVE_INFINITY;
  }

  /** Removes the parts whose time is before `nowMs`, and names them. */
  expireFields(_nowMs: number): Bytes[] {
    return [];
  }
}

/** What a key holds. A string is plain `Bytes` until it is changed in place. */
export type Value = Bytes | StoredObject;

export type ValueClass<T extends StoredObject> = abstract new (...args: never[]) => T;

const MAX_EMBEDDED_BYTES = 44;
const OBJECT_HEADER_BYTES = 16;

export function typeOf(value: Value): TypeName {
  return typeof value === 'string' ? 'string' : value.type;
}

export function encodingOf(value: Value): string {
  if (typeof value !== 'string') return value.encoding;
  if (parseInt64(value) !== undefined) return 'int';
  return value.length <= MAX_EMBEDDED_BYTES ? 'embstr' : 'raw';
}

/** A string's bytes with their header, rounded up as an allocator would. */
export function stringBytes(length: number): number {
  return Math.ceil((length + 4) / 8) * 8;
}

export function memoryOf(value: Value): number {
  return OBJECT_HEADER_BYTES + (typeof value === 'string' ? stringBytes(value.length) : value.memoryBytes);
}

/** Lists, sets, sorted sets and hashes cannot be empty: the key goes with the last element. */
export function hasVanished(value: StoredObject): boolean {
  return value.size === 0 && value.type !== 'string' && value.type !== 'stream';
}
