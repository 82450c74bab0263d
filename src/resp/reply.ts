import type { Bytes } from './bytes.ts';

/**
 * A reply, whichever protocol will carry it. The common kinds are plain values:
 * a string is a bulk string, a number or bigint an integer, `null` the null bulk string, a boolean a RESP3 boolean.
 */
export type Reply =
  Bytes | number | bigint | boolean | null | readonly Reply[] | TextReply | Verbatim | Aggregate | NullArray;

/** A `double` or `bignum` holds its digits as Redis prints them. An `error` starts with its code: `ERR …`. */
export interface TextReply {
  readonly kind: 'status' | 'error' | 'double' | 'bignum';
  readonly text: Bytes;
}

export interface Verbatim {
  readonly kind: 'verbatim';
  readonly text: Bytes;
  readonly format: string;
}

/**
 * All are flat arrays in RESP2. In RESP3 a `map` alternates keys and values, `pairs` nests each two items in an array,
 * and `sequence` is no aggregate at all: its items are sent one after another, as `SUBSCRIBE` answers each channel.
 */
export interface Aggregate {
  readonly kind: 'map' | 'set' | 'push' | 'pairs' | 'sequence';
  readonly items: readonly Reply[];
}

export interface NullArray {
  readonly kind: 'null-array';
}

export type Protocol = 2 | 3;

export const status = (text: Bytes): TextReply => ({ kind: 'status', text });
export const errorReply = (text: Bytes): TextReply => ({ kind: 'error', text });
export const double = (text: Bytes): TextReply => ({ kind: 'double', text });
export const bignum = (text: Bytes): TextReply => ({ kind: 'bignum', text });
export const verbatim = (text: Bytes, format = 'txt'): Verbatim => ({ kind: 'verbatim', text, format });
export const map = (items: readonly Reply[]): Aggregate => ({ kind: 'map', items });
export const set = (items: readonly Reply[]): Aggregate => ({ kind: 'set', items });
export const push = (items: readonly Reply[]): Aggregate => ({ kind: 'push', items });
export const pairs = (items: readonly Reply[]): Aggregate => ({ kind: 'pairs', items });
export const sequence = (items: readonly Reply[]): Aggregate => ({ kind: 'sequence', items });

export const OK = status('OK');
export const NULL_ARRAY: NullArray = { kind: 'null-array' };

/** `Array.isArray`, but narrowing a read-only array too. */
export const isArray: (reply: Reply) => reply is readonly Reply[] = Array.isArray;

export function isError(reply: Reply): reply is TextReply & { kind: 'error' } {
  return typeof reply === 'object' && reply !== null && !isArray(reply) && reply.kind === 'error';
}

export type PlainReply = string | number | bigint | boolean | null | PlainReply[];

/** A reply without its protocol types: text for statuses, errors and doubles, and flat arrays for all aggregates. */
export function plainReply(reply: Reply): PlainReply {
  if (typeof reply !== 'object' || reply === null) return reply;
  if (isArray(reply)) return reply.map(plainReply);
  if ('items' in reply) return reply.items.map(plainReply);
  return 'text' in reply ? reply.text : null;
}
