import { littleEndian } from '../../src/engine/rdb/binary.ts';
import { Layout } from '../../src/engine/rdb/format.ts';
import { packListpack } from '../../src/engine/rdb/listpack.ts';
import { seal } from '../../src/engine/rdb/payload.ts';
import { RdbWriter } from '../../src/engine/rdb/writer.ts';
import { idBytes } from '../../src/engine/values/stream-id.ts';

/** A length, a string, or in brackets raw bytes. */
type Part = number | bigint | string | [string];

export function payloadOf(layout: number, ...parts: Part[]) {
  const output = new RdbWriter(false);
  output.byte(layout);
  for (const part of parts) {
    if (typeof part === 'object') output.raw(part[0]);
    else if (typeof part === 'string') output.string(part);
    else output.length(part);
  }
  return seal(output.output);
}

/** Each item is given with its own header. */
function ziplist(...items: string[]) {
  let body = '';
  let previous = 0;
  for (const item of items) {
    const entry = (previous < 254 ? littleEndian(previous, 1) : `\xfe${littleEndian(previous, 4)}`) + item;
    body += entry;
    previous = entry.length;
  }
  const header = littleEndian(body.length + 11, 4) + littleEndian(body.length + 10 - previous, 4);
  return `${header}${littleEndian(items.length, 2)}${body}\xff`;
}

const INTEGERS = [
  '\xf1',
  '\xfd',
  '\xfe\x80',
  '\xc0\x00\x80',
  '\xf0\x01\x02\xff',
  '\xd0\x01\x02\x03\x04',
  `\xe0${'\x7f'.repeat(8)}`,
];
const ID = idBytes({ ms: 5, seq: 1 });
const ONE_ENTRY = [1, ID, packListpack([...'101f0200v4']), 1, 5, 1];
const TIME: [string] = [littleEndian(1_600_000_000_000, 8)];
const ONE_PENDING: Part[] = [1, [ID], TIME, 3, 1, 'reader', TIME, 1, [ID]];

/** The layouts that only earlier versions of Redis write. */
export const OLD_PAYLOADS = Object.entries({
  'a linked list': payloadOf(Layout.oldList, 2, 'a', '12'),
  'a ziplist': payloadOf(Layout.oldListZiplist, ziplist('\x01a', `\x41\x2c${'x'.repeat(300)}`, ...INTEGERS)),
  'a list of ziplists': payloadOf(Layout.oldListOfZiplists, 2, ziplist('\x01a', '\xf2'), ziplist('\x01b')),
  'a sorted set with scores as text': payloadOf(Layout.oldSortedSet, 3, 'a', ['\x031.5'], 'b', ['\xfe'], 'c', ['\xff']),
  'a sorted set in a ziplist': payloadOf(Layout.oldSortedSetZiplist, ziplist('\x01a', '\xf2', '\x01b', '\x032.5')),
  'a hash in a ziplist': payloadOf(Layout.oldHashZiplist, ziplist('\x01f', '\xf2', '\x01g', '\x00')),
  'a hash in a zipmap': payloadOf(Layout.oldHashZipmap, '\x02\x01f\x02\x01vv?\x01g\x01\x00w\xff'),
  'a stream of Redis 5': payloadOf(Layout.oldStream, ...ONE_ENTRY, 1, 'g', 5, 1, ...ONE_PENDING),
  'a stream of Redis 7.0': payloadOf(
    Layout.oldStreamWithCounters,
    ...ONE_ENTRY,
    5,
    1,
    2,
    0,
    4,
    1,
    'g',
    5,
    1,
    4,
    ...ONE_PENDING,
  ),
}).map(([name, payload]) => ({ name, payload }));
