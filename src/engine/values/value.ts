import type { Bytes } from '../../resp/bytes.ts';
import { embeddedStringBytes, OBJECT_BYTES, stringBytes } from '../memory/layout.ts';
import type { Settings } from '../settings.ts';
import { parseInt64 } from '../syntax/integers.ts';

export type TypeName = 'string' | 'list' | 'set' | 'zset' | 'hash' | 'stream';

/** A value that commands change in place. */
export abstract class StoredObject {
  abstract readonly type: TypeName;
  /** What `OBJECT ENCODING` answers. */
  abstract readonly encoding: string;
  /** Elements, or for a string, bytes. */
  abstract readonly size: number;
  /** What Redis allocates for the value, apart from its header. It is read after every change, so it must cost O(1). */
  abstract readonly memoryBytes: number;

  abstract clone(): StoredObject;

  /** The same as `MEMORY USAGE` counts it, which for the large encodings is not quite what is allocated. */
  reportedBytes(_samples: number): number {
    return this.memoryBytes;
  }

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
const MAX_INTEGER_DIGITS = 20;
const SHARED_INTEGERS = 10_000;
const DIGIT_NINE = 0x39;

export function typeOf(value: Value): TypeName {
  return typeof value === 'string' ? 'string' : value.type;
}

export function encodingOf(value: Value): string {
  if (typeof value !== 'string') return value.encoding;
  if (parseInt64(value) !== undefined) return 'int';
  return value.length <= MAX_EMBEDDED_BYTES ? 'embstr' : 'raw';
}

/** What Redis allocates for the value. An integer fits in the header. */
export function memoryOf(value: Value): number {
  if (typeof value !== 'string') return OBJECT_BYTES + value.memoryBytes;
  const { length } = value;
  if (length > MAX_EMBEDDED_BYTES) return OBJECT_BYTES + stringBytes(length);
  const isInteger =
    length <= MAX_INTEGER_DIGITS && value.charCodeAt(0) <= DIGIT_NINE && parseInt64(value) !== undefined;
  return isInteger ? OBJECT_BYTES : embeddedStringBytes(length);
}

/** Redis keeps one copy of each small integer, unless eviction needs every key's own usage. */
export function isSharedInteger(value: Value, settings: Settings): boolean {
  const integer = typeof value === 'string' ? parseInt64(value) : undefined;
  if (integer === undefined || integer < 0 || integer >= SHARED_INTEGERS) return false;
  const policy = settings['maxmemory-policy'];
  return settings.maxmemory === 0 || !(policy.endsWith('lru') || policy.endsWith('lfu'));
}

/** Lists, sets, sorted sets and hashes cannot be empty: the key goes with the last element. */
export function hasVanished(value: StoredObject): boolean {
  return value.size === 0 && value.type !== 'string' && value.type !== 'stream';
}
