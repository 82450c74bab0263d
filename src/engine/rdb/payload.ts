import type { Bytes } from '../../resp/bytes.ts';
import type { MemoryBudget } from '../limits.ts';
import type { Settings } from '../settings.ts';
import type { Value } from '../values/value.ts';
import { Cursor, littleEndian } from './binary.ts';
import { crc64 } from './crc64.ts';
import { RDB_VERSION } from './format.ts';
import { RdbReader } from './reader.ts';
import { decodeValue, encodeValue } from './value.ts';

const CHECKSUM_BYTES = 8;
const FOOTER_BYTES = 2 + CHECKSUM_BYTES;

/** Adds the version and checksum that end what `DUMP` and `FUNCTION DUMP` give. */
export function seal(content: Bytes): Bytes {
  const versioned = content + littleEndian(RDB_VERSION, 2);
  return versioned + crc64(versioned);
}

/** The content, or `undefined` if the version is too new or the checksum is wrong. */
export function unseal(payload: Bytes): Bytes | undefined {
  if (payload.length < FOOTER_BYTES || new Cursor(payload.slice(-FOOTER_BYTES)).unsigned(2) > RDB_VERSION)
    return undefined;
  return payload.endsWith(crc64(payload.slice(0, -CHECKSUM_BYTES))) ? payload.slice(0, -FOOTER_BYTES) : undefined;
}

export function dumpValue(value: Value, settings: Settings): Bytes {
  const { layout, body } = encodeValue(value, settings);
  return seal(String.fromCharCode(layout) + body);
}

/** Takes unsealed content. Throws `DamagedData`, or the budget's refusal. */
export function restoreValue(content: Bytes, settings: Settings, budget: MemoryBudget): Value {
  const input = new RdbReader(content, budget);
  return decodeValue(input, input.byte(), settings);
}
