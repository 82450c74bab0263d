import type { Bytes } from './bytes.ts';
import { type Aggregate, isArray, type Protocol, type Reply } from './reply.ts';

export function encodeReply(reply: Reply, protocol: Protocol): Bytes {
  if (typeof reply === 'string') return `$${reply.length}\r\n${reply}\r\n`;
  if (typeof reply === 'number' || typeof reply === 'bigint') return `:${reply}\r\n`;
  if (typeof reply === 'boolean') return protocol === 3 ? `#${reply ? 't' : 'f'}\r\n` : `:${reply ? 1 : 0}\r\n`;
  if (reply === null) return protocol === 3 ? '_\r\n' : '$-1\r\n';
  if (isArray(reply)) return `*${reply.length}\r\n${encodeEach(reply, protocol)}`;
  switch (reply.kind) {
    case 'status':
      return `+${reply.text}\r\n`;
    case 'error':
      // An error may quote what the client sent, and a line break there would end the frame early.
      return `-${reply.text.replace(/[\r\n]/g, ' ')}\r\n`;
    case 'double':
      return protocol === 3 ? `,${reply.text}\r\n` : encodeReply(reply.text, 2);
    case 'bignum':
      return protocol === 3 ? `(${reply.text}\r\n` : encodeReply(reply.text, 2);
    case 'verbatim':
      return protocol === 3
        ? `=${reply.text.length + 4}\r\n${reply.format}:${reply.text}\r\n`
        : encodeReply(reply.text, 2);
    case 'null-array':
      return protocol === 3 ? '_\r\n' : '*-1\r\n';
    default:
      return encodeAggregate(reply, protocol);
  }
}

/** A command as clients send it. */
export function encodeCommand(args: readonly Bytes[]): Bytes {
  return encodeReply(args, 2);
}

function encodeAggregate({ kind, items }: Aggregate, protocol: Protocol): Bytes {
  if (kind === 'sequence') return encodeEach(items, protocol);
  if (protocol === 2) return encodeReply(items, 2);
  if (kind === 'map') return `%${items.length / 2}\r\n${encodeEach(items, 3)}`;
  if (kind !== 'pairs') return `${kind === 'set' ? '~' : '>'}${items.length}\r\n${encodeEach(items, 3)}`;
  let encoded = `*${items.length / 2}\r\n`;
  for (let at = 0; at < items.length; at += 2) encoded += encodeReply([items[at]!, items[at + 1]!], 3);
  return encoded;
}

function encodeEach(items: readonly Reply[], protocol: Protocol): Bytes {
  let encoded = '';
  for (const item of items) encoded += encodeReply(item, protocol);
  return encoded;
}
