import type { Bytes } from '../../resp/bytes.ts';
import type { Settings } from '../settings.ts';
import { ListValue } from '../values/list.ts';
import { EMPTY_PACK_BYTES, packedBytes } from '../values/packed-size.ts';
import { demand } from './binary.ts';
import { Layout } from './format.ts';
import { packListpack, unpackListpack } from './listpack.ts';
import type { Loaders } from './loaders.ts';
import { unpackZiplist } from './old-packs.ts';
import type { RdbReader } from './reader.ts';
import type { RdbWriter } from './writer.ts';

/** A node is one large element as it is, or a listpack. */
const PLAIN_NODE = 1;
const PACKED_NODE = 2;
const NODE_BYTES = 8192;
const FRAMING_BYTES = 8;

export function writeList(output: RdbWriter, list: ListValue): number {
  const isCompact = list.encoding === 'listpack';
  const nodes = isCompact ? [list.slice()] : cutIntoNodes(list.slice());
  output.length(nodes.length);
  for (const node of nodes) {
    const isPlain = !isCompact && node[0]!.length > NODE_BYTES;
    output.length(isPlain ? PLAIN_NODE : PACKED_NODE);
    output.string(isPlain ? node[0]! : packListpack(node));
  }
  return Layout.list;
}

/** As `RPUSH` fills them under the default setting. */
function cutIntoNodes(elements: readonly Bytes[]): Bytes[][] {
  const nodes: Bytes[][] = [];
  let bytes = NODE_BYTES;
  for (const element of elements) {
    if (bytes + element.length + FRAMING_BYTES > NODE_BYTES) {
      nodes.push([]);
      bytes = EMPTY_PACK_BYTES;
    }
    nodes.at(-1)!.push(element);
    bytes += packedBytes(element);
  }
  return nodes;
}

function readNode(input: RdbReader): Bytes[] {
  const kind = input.integer();
  demand(kind === PLAIN_NODE || kind === PACKED_NODE, 'a list node');
  return kind === PLAIN_NODE ? [input.string()] : input.packed(unpackListpack);
}

function quicklistOf(elements: readonly Bytes[], settings: Settings): ListValue {
  const list = ListValue.of(elements, settings);
  list.encoding = 'quicklist';
  return list;
}

function listOfNodes(nodes: readonly Bytes[][], settings: Settings): ListValue {
  const filled = nodes.filter((node) => node.length > 0);
  return filled.length > 1 ? quicklistOf(filled.flat(), settings) : ListValue.of(filled.flat(), settings);
}

export const listLoaders: Loaders = {
  [Layout.list]: (input, settings) =>
    listOfNodes(
      input.repeated(() => readNode(input)),
      settings,
    ),
  [Layout.oldListOfZiplists]: (input, settings) =>
    listOfNodes(
      input.repeated(() => input.packed(unpackZiplist)),
      settings,
    ),
  [Layout.oldListZiplist]: (input, settings) => quicklistOf(input.packed(unpackZiplist), settings),
  [Layout.oldList]: (input, settings) =>
    ListValue.of(
      input.repeated(() => input.string()),
      settings,
    ),
};
