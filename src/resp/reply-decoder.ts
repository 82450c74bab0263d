import type { Bytes } from './bytes.ts';
import { InputBuffer, ProtocolError } from './input-buffer.ts';
import { bignum, double, errorReply, map, NULL_ARRAY, push, type Reply, set, status, verbatim } from './reply.ts';

/** Deep enough for any real reply, and shallow enough for code that walks replies recursively. */
export const MAX_REPLY_DEPTH = 1000;

interface OpenAggregate {
  readonly type: string;
  readonly count: number;
  readonly items: Reply[];
}

/** Reads RESP2 and RESP3 replies from chunks cut anywhere. Attributes are read and dropped. */
export class ReplyDecoder extends InputBuffer {
  private readonly open: OpenAggregate[] = [];
  private bulkType = '';
  private bulkLength = -1;

  /** Takes a chunk, and hands on each reply that it completes. Throws `ProtocolError`. */
  read(chunk: Bytes, onReply: (reply: Reply) => void): void {
    this.feed(chunk);
    for (let reply = this.next(); reply !== undefined; reply = this.next()) onReply(reply);
  }

  /** The same, for a peer that may not speak RESP. Gives what was wrong with its bytes, if anything. */
  tryRead(chunk: Bytes, onReply: (reply: Reply) => void): string | undefined {
    try {
      this.read(chunk, onReply);
      return undefined;
    } catch (error) {
      if (error instanceof ProtocolError) return error.message;
      throw error;
    }
  }

  /** The next whole reply, or `undefined` until more bytes come. Throws `ProtocolError`. */
  next(): Reply | undefined {
    for (;;) {
      let reply: Reply | undefined;
      if (this.bulkLength >= 0) {
        if (!this.has(this.bulkLength + 2)) return undefined;
        reply = this.readBulk();
      } else {
        const end = this.find('\n');
        if (end < 0) return undefined;
        const line = this.text.slice(this.at, end).slice(0, -1);
        this.at = end + 1;
        reply = this.readLine(line.charAt(0), line.slice(1));
      }
      while (reply !== undefined) {
        const parent = this.open.at(-1);
        if (parent === undefined) return reply;
        reply = parent.items.push(reply) === parent.count ? closed(this.open.pop()!) : undefined;
      }
    }
  }

  private readBulk(): Reply {
    const body = this.text.slice(this.at, this.at + this.bulkLength);
    this.at += this.bulkLength + 2;
    this.bulkLength = -1;
    if (this.bulkType === '=') return verbatim(body.slice(4), body.slice(0, 3));
    return this.bulkType === '!' ? errorReply(body) : body;
  }

  /** `undefined` when the line only opens something. */
  private readLine(type: string, body: string): Reply | undefined {
    switch (type) {
      case '+':
        return status(body);
      case '-':
        return errorReply(body);
      case ',':
        return double(body);
      case '(':
        return bignum(body);
      case '_':
        return null;
      case '#':
        return body === 't';
      case ':':
        return Number.isSafeInteger(integer(body)) ? Number(body) : BigInt(body);
      case '$':
      case '=':
      case '!':
        this.bulkType = type;
        this.bulkLength = integer(body);
        return this.bulkLength < 0 ? null : undefined;
      case '*':
      case '~':
      case '>':
        return this.openAggregate(type, integer(body));
      case '%':
      case '|':
        return this.openAggregate(type, integer(body) * 2);
      default:
        throw new ProtocolError(`a reply cannot start with ${JSON.stringify(type)}`);
    }
  }

  private openAggregate(type: string, count: number): Reply | undefined {
    if (count < 0) return NULL_ARRAY;
    if (count === 0) return closed({ type, count, items: [] });
    if (this.open.push({ type, count, items: [] }) > MAX_REPLY_DEPTH)
      throw new ProtocolError('a reply is nested too deeply');
    return undefined;
  }
}

function integer(digits: string): number {
  if (!/^-?\d{1,20}$/.test(digits))
    throw new ProtocolError(`expected an integer, got ${JSON.stringify(digits.slice(0, 32))}`);
  return Number(digits);
}

function closed({ type, items }: OpenAggregate): Reply | undefined {
  if (type === '|') return undefined;
  if (type === '%') return map(items);
  if (type === '~') return set(items);
  return type === '>' ? push(items) : items;
}
