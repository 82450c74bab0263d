import * as v from 'valibot';
import { liveInputs } from '../../lab/log.ts';
import { TOPOLOGIES, type Topology } from '../../lab/topology.ts';
import { Refusal } from '../common/refusal.ts';
import { LogSchema, OriginSchema } from './records.ts';

/** Version 2 names a topology. A standalone lab's link stays at 1, which every Keydojo reads. */
const VERSION = 2;
const MAX_CHARACTERS = 32_000;
const MAX_BYTES = 500_000;
/** Room for a few million bulk writes. */
export const MAX_SHARED_WORK = 10_000_000;

const Standalone = v.object({ engineVersion: v.number(), origin: OriginSchema, log: LogSchema });
const WithTopology = v.object({ ...Standalone.entries, topology: v.picklist(TOPOLOGIES) });
export type Shared = v.InferOutput<typeof Standalone> & { readonly topology?: Topology };

const tooLarge = (): Refusal =>
  new Refusal(
    'There is too much input for a link. The limit is 500 kB, and 32,000 characters once compressed.',
    '링크에 담기에는 입력이 너무 많습니다. 한도는 500 kB, 압축 후 32,000자입니다.',
  );

const damaged = (): Refusal =>
  new Refusal(
    'The link is damaged. It may have been cut short when it was copied.',
    '링크가 손상되었습니다. 복사하는 과정에서 잘렸을 수 있습니다.',
  );

/** The part of a link after `#/playground/`. Work from before a `:reset` is left out. */
export async function encodeShared({ log, topology = 'standalone', ...common }: Shared): Promise<string> {
  const [version, rest] = topology === 'standalone' ? [1, common] : [VERSION, { ...common, topology }];
  const json = new Blob([JSON.stringify({ ...rest, log: { inputs: liveInputs(log.inputs), endMs: log.endMs } })]);
  if (json.size > MAX_BYTES) throw tooLarge();
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream('deflate'))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(''));
  const payload = `${version}.${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
  if (payload.length > MAX_CHARACTERS) throw tooLarge();
  return payload;
}

/** Throws a `Refusal` unless the link is sound. Its checksum catches a changed character. */
export async function decodeShared(payload: string): Promise<Shared> {
  if (payload.length > MAX_CHARACTERS) throw tooLarge();
  const [, version, base64 = ''] = /^([1-9]\d*)\.(.*)$/.exec(payload) ?? [];
  if (version === undefined) throw damaged();
  if (Number(version) > VERSION) {
    throw new Refusal('The link comes from a newer Keydojo.', '더 새로운 Keydojo에서 만든 링크입니다.');
  }
  try {
    const packed = Uint8Array.from(atob(base64.replaceAll('-', '+').replaceAll('_', '/')), (c) => c.charCodeAt(0));
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream('deflate'));
    return v.parse(version === '1' ? Standalone : WithTopology, JSON.parse(await readCapped(stream)));
  } catch (error) {
    throw error instanceof Refusal ? error : damaged();
  }
}

async function readCapped(stream: ReadableStream<Uint8Array<ArrayBuffer>>): Promise<string> {
  const reader = stream.getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > MAX_BYTES) throw tooLarge();
    chunks.push(next.value);
  }
  return new Blob(chunks).text();
}
