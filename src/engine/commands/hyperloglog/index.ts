import type { Bytes } from '../../../resp/bytes.ts';
import { OK, type Reply } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { ByteBuffer } from '../../values/byte-buffer.ts';
import { editable, findString } from '../string/access.ts';
import { estimate } from './estimate.ts';
import { observationOf } from './hash.ts';
import { INDEX_BITS, REGISTERS } from './layout.ts';
import { Sketch } from './sketch.ts';

/** For the time model: what one pass over a sketch's registers costs. */
const PASS_WORK = 100;

/** The sketch under the command's first key. As in Redis, a string that passes for one is `raw` from then on. */
function openSketch(call: Call, purpose: 'read' | 'write'): Sketch | undefined {
  const value = findString(call, call.key, purpose);
  if (value === undefined) return undefined;
  const sketch = Sketch.of(value);
  if (!call.server.peeking) editable(call, call.key, value, 0);
  return sketch;
}

function saveRegisters({ db, key }: Call, sketch: Sketch, changes = 1): void {
  sketch.markStale();
  db.put(key, ByteBuffer.around(sketch.bytes));
  db.changed(key, 'pfadd', changes);
}

/** The highest rank of each register over these keys. */
function union(call: Call, keys: readonly Bytes[]): { ranks: Uint8Array; anyDense: boolean } {
  const ranks = new Uint8Array(REGISTERS);
  let anyDense = false;
  for (const key of keys) {
    const value = findString(call, key, 'read');
    if (value === undefined) continue;
    const sketch = Sketch.of(value);
    sketch.mergeInto(ranks);
    anyDense ||= sketch.isDense;
    call.work += PASS_WORK;
  }
  return { ranks, anyDense };
}

function pfadd(call: Call): Reply {
  const { args } = call;
  const maxSparseBytes = call.server.settings['hll-sparse-max-bytes'];
  const existing = openSketch(call, 'write');
  const sketch = existing ?? Sketch.empty();
  let changes = existing === undefined ? 1 : 0;
  call.work += args.length - 2;
  try {
    for (let at = 2; at < args.length; at++) {
      const observation = observationOf(args[at]!);
      if (sketch.raise(observation & (REGISTERS - 1), observation >> INDEX_BITS, maxSparseBytes)) changes++;
    }
  } finally {
    // As in Redis, the elements that came before one that runs into damage stay added.
    if (changes > 0) saveRegisters(call, sketch, changes);
  }
  return changes > 0 ? 1 : 0;
}

function pfcount(call: Call): Reply {
  if (call.args.length > 2) return estimate(union(call, call.args.slice(1)).ranks);
  const sketch = openSketch(call, 'read');
  if (sketch === undefined) return 0;
  const { cachedCount } = sketch;
  if (cachedCount !== undefined) return cachedCount;
  const ranks = new Uint8Array(REGISTERS);
  sketch.mergeInto(ranks);
  call.work += PASS_WORK;
  const count = estimate(ranks);
  if (call.server.peeking) return count;
  sketch.cacheCount(count);
  call.db.put(call.key, ByteBuffer.around(sketch.bytes));
  call.db.changedUnannounced(call.key);
  return count;
}

function pfmerge(call: Call): Reply {
  const maxSparseBytes = call.server.settings['hll-sparse-max-bytes'];
  const { ranks, anyDense } = union(call, call.args.slice(1));
  const sketch = openSketch(call, 'write') ?? Sketch.empty();
  if (anyDense) sketch.makeDense();
  for (let register = 0; register < REGISTERS; register++) {
    if (ranks[register]! > 0) sketch.raise(register, ranks[register]!, maxSparseBytes);
  }
  saveRegisters(call, sketch);
  return OK;
}

export const handlers: Handlers = { pfadd, pfcount, pfmerge };
