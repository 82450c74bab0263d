import type { Bytes } from './bytes.ts';
import { InputBuffer, ProtocolError } from './input-buffer.ts';
import { splitArguments } from './split.ts';

const MAX_LINE_BYTES = 64 * 1024;
const MAX_ARGUMENTS = 2 ** 31 - 1;
/** What Redis spends on an argument besides its bytes, so that endless empty ones reach a limit too. */
const ARGUMENT_OVERHEAD_BYTES = 8;
const CARRIAGE_RETURN = 13;
/** Longer than any usual header. Up to here, a loop finds its end sooner than a search does. */
const SHORT_HEADER_BYTES = 8;
const ASTERISK = 42;
const DOLLAR = 36;
const MINUS = 45;
const ZERO = 48;
// V8 copies a slice shorter than this, and makes a longer one point into its parent.
const SHORTEST_SHARED_SLICE = 13;

export interface RequestLimits {
  readonly maxBulkBytes: number;
  /** A client that has yet to authenticate may only send small commands. */
  readonly authenticated: boolean;
}

/** Reads commands, as RESP arrays or inline, from chunks cut anywhere. Error texts are Redis's. */
export class RequestDecoder extends InputBuffer {
  private args: Bytes[] = [];
  private missingArguments = 0;
  private bulkLength = -1;
  /** The memory taken by the arguments of a command that has not fully arrived. */
  partialBytes = 0;

  /** The next whole command, or `undefined` until more bytes come. Throws `ProtocolError`. */
  next(limits: RequestLimits): Bytes[] | undefined {
    while (this.missingArguments === 0) {
      if (!this.has(1)) return undefined;
      if (this.text.charCodeAt(this.at) === ASTERISK) {
        if (!this.readArgumentCount(limits)) return undefined;
      } else {
        const inline = this.readInline();
        if (inline === undefined || inline.length > 0) return inline;
      }
    }
    const args = this.args;
    for (; this.missingArguments > 0; this.missingArguments--) {
      if (this.bulkLength < 0 && !this.readBulkLength(limits)) return undefined;
      const length = this.bulkLength;
      if (!this.has(length + 2)) return undefined;
      args.push(copyOut(this.text, this.at, length));
      this.at += length + 2;
      this.partialBytes += length + ARGUMENT_OVERHEAD_BYTES;
      this.bulkLength = -1;
    }
    this.args = [];
    this.partialBytes = 0;
    return args;
  }

  private readInline(): Bytes[] | undefined {
    const end = this.find('\n');
    if (end < 0) {
      if (this.bufferedBytes > MAX_LINE_BYTES) throw new ProtocolError('too big inline request');
      return undefined;
    }
    const args = splitArguments(this.text.slice(this.at, end));
    if (args === undefined) throw new ProtocolError('unbalanced quotes in request');
    this.at = end + 1;
    return args;
  }

  private readArgumentCount(limits: RequestLimits): boolean {
    const end = this.findHeaderEnd('too big mbulk count string');
    if (end < 0) return false;
    const count = this.readHeaderNumber(end);
    if (!(count <= MAX_ARGUMENTS)) throw new ProtocolError('invalid multibulk length');
    if (count > 10 && !limits.authenticated) throw new ProtocolError('unauthenticated multibulk length');
    this.missingArguments = Math.max(count, 0);
    return true;
  }

  private readBulkLength(limits: RequestLimits): boolean {
    const end = this.findHeaderEnd('too big bulk count string');
    if (end < 0) return false;
    if (this.text.charCodeAt(this.at) !== DOLLAR) throw new ProtocolError(`expected '$', got '${this.text[this.at]}'`);
    const length = this.readHeaderNumber(end);
    if (!(length >= 0 && length <= limits.maxBulkBytes)) throw new ProtocolError('invalid bulk length');
    if (length > 16384 && !limits.authenticated) throw new ProtocolError('unauthenticated bulk length');
    this.bulkLength = length;
    return true;
  }

  /** The index of the `\r` that ends this header, once the byte after it has come too; else -1. */
  private findHeaderEnd(tooBig: string): number {
    const { text } = this;
    const reach = Math.min(this.at + SHORT_HEADER_BYTES, text.length - 1);
    for (let at = this.at; at < reach; at++) if (text.charCodeAt(at) === CARRIAGE_RETURN) return at;
    const end = this.find('\r');
    if (end < 0) {
      if (this.bufferedBytes > MAX_LINE_BYTES) throw new ProtocolError(tooBig);
      return -1;
    }
    const length = end - this.at;
    return this.has(length + 2) ? this.at + length : -1;
  }

  /** NaN unless the header holds a plain decimal integer. */
  private readHeaderNumber(end: number): number {
    const { text } = this;
    let at = this.at + 1;
    this.at = end + 2;
    const negative = text.charCodeAt(at) === MINUS;
    if (negative) at++;
    if (at === end || (text.charCodeAt(at) === ZERO && (negative || end - at > 1))) return Number.NaN;
    let value = 0;
    for (; at < end; at++) {
      const digit = text.charCodeAt(at) - ZERO;
      if (digit < 0 || digit > 9) return Number.NaN;
      value = value * 10 + digit;
    }
    return negative ? -value : value;
  }
}

/** A slice that does not keep the whole chunk alive, which a stored key would otherwise do. */
function copyOut(text: Bytes, start: number, length: number): Bytes {
  if (length < SHORTEST_SHARED_SLICE) return text.slice(start, start + length);
  const joined = text.slice(start, start + 12) + text.slice(start + 12, start + length);
  // Reading a character makes V8 copy the two halves into one string of their own.
  joined.charCodeAt(0);
  return joined;
}
