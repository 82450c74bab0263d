import { type Bytes, bytesToText } from '../resp/bytes.ts';
import { isArray, type Reply } from '../resp/reply.ts';
import { quoteBytes } from '../resp/split.ts';

/** An amount of reply: its single values, and the bytes of those that are text. */
export interface Size {
  readonly values: number;
  readonly bytes: number;
}

export const UNLIMITED: Size = { values: Number.POSITIVE_INFINITY, bytes: Number.POSITIVE_INFINITY };

export interface Printed {
  /** Without the last line break. */
  readonly text: Bytes;
  readonly shown: Size;
  /** The bulk strings in `text`, before escaping. */
  readonly strings: readonly Bytes[];
}

/** What `redis-cli --no-raw` prints for a reply, without the last line break. */
export function formatReply(reply: Reply): string {
  return bytesToText(printReply(reply, UNLIMITED).text);
}

/** Lays a reply out, and stops once `limit` is used up. */
export function printReply(reply: Reply, limit: Size): Printed {
  const printer = new Printer(limit);
  printer.print(reply, '');
  return { text: printer.parts.join(''), shown: printer.shown, strings: printer.strings };
}

export function sizeOf(reply: Reply, size = { values: 0, bytes: 0 }): Size {
  const items = itemsOf(reply);
  if (items?.length) {
    for (const item of items) sizeOf(item, size);
  } else {
    size.values++;
    size.bytes += textOf(reply)?.length ?? 0;
  }
  return size;
}

export function textOf(reply: Reply): Bytes | undefined {
  if (typeof reply === 'string') return reply;
  return typeof reply === 'object' && reply !== null && 'text' in reply ? reply.text : undefined;
}

export function itemsOf(reply: Reply): readonly Reply[] | undefined {
  if (isArray(reply)) return reply;
  return typeof reply === 'object' && reply !== null && 'items' in reply ? reply.items : undefined;
}

export function kindOf(reply: Reply): string | undefined {
  return typeof reply === 'object' && reply !== null && 'kind' in reply ? reply.kind : undefined;
}

const LABELS: Readonly<Record<string, string>> = { error: '(error) ', double: '(double) ', bignum: '(big number) ' };
const EMPTY: Readonly<Record<string, string>> = { map: '(empty hash)', set: '(empty set)', push: '(empty push)' };
const MARKS: Readonly<Record<string, string>> = { map: '#', set: '~' };

class Printer {
  readonly parts: Bytes[] = [];
  readonly strings: Bytes[] = [];
  readonly shown = { values: 0, bytes: 0 };
  private readonly limit: Size;

  constructor(limit: Size) {
    this.limit = limit;
  }

  print(reply: Reply, indent: string): void {
    const items = itemsOf(reply);
    const kind = kindOf(reply) ?? '';
    if (!items?.length) {
      this.shown.values++;
      this.parts.push(items ? (EMPTY[kind] ?? '(empty array)') : this.single(reply, kind));
    } else if (kind === 'sequence') {
      this.parts.push(items.map((item) => printReply(item, this.limit).text).join('\n'));
    } else if (kind === 'pairs') {
      const nested = Array.from({ length: items.length / 2 }, (_, row) => items.slice(2 * row, 2 * row + 2));
      this.numbered(nested, '', indent);
    } else {
      this.numbered(items, kind, indent);
    }
  }

  private get full(): boolean {
    return this.shown.values >= this.limit.values || this.shown.bytes >= this.limit.bytes;
  }

  private single(reply: Reply, kind: string): Bytes {
    if (typeof reply === 'number' || typeof reply === 'bigint') return `(integer) ${reply}`;
    if (typeof reply === 'boolean') return `(${reply})`;
    const whole = textOf(reply);
    if (whole === undefined) return '(nil)';
    const text = whole.slice(0, this.limit.bytes - this.shown.bytes);
    const ending = text.length < whole.length ? '...' : '';
    this.shown.bytes += text.length;
    if (typeof reply !== 'string') return (LABELS[kind] ?? '') + text + ending;
    this.strings.push(text);
    return quoteBytes(text) + ending;
  }

  private numbered(items: readonly Reply[], kind: string, indent: string): void {
    const perRow = kind === 'map' ? 2 : 1;
    const rows = items.length / perRow;
    const digits = String(rows).length;
    const deeper = indent + ' '.repeat(digits + 2);
    for (let row = 0; row < rows && (row === 0 || !this.full); row++) {
      if (row > 0) this.parts.push('\n', indent);
      this.parts.push(`${String(row + 1).padStart(digits)}${MARKS[kind] ?? ')'} `);
      this.print(items[row * perRow]!, deeper);
      if (kind !== 'map') continue;
      const value = items[2 * row + 1]!;
      this.parts.push(spansRows(value) ? ` => \n${deeper}` : ' => ');
      this.print(value, deeper);
    }
  }
}

function spansRows(reply: Reply): boolean {
  const items = itemsOf(reply);
  if (!items?.length) return false;
  return items.length > (kindOf(reply) === 'map' ? 2 : 1) || spansRows(items.at(-1)!);
}
