import { type Bytes, bytesFromArray, bytesToArray } from '../../resp/bytes.ts';
import { Cursor, demand } from './binary.ts';

// LZF is a series of literal runs and of copies from earlier output. The compressor makes the choices that Redis's
// build of it makes (which repeats it finds, and when it gives up), so that the two produce the same bytes.
const MAX_RUN = 32;
const MAX_DISTANCE = 8192;
const MIN_COPY = 3;
const MAX_COPY = 264;
/** A copy's length, less 2, takes three bits; this value says that a byte follows with the rest. */
const LONG_COPY = 7;
/** Three bytes describe the longest copy. */
export const MAX_EXPANSION = MAX_COPY / 3;

/** By the hash of three bytes, where they were last seen. Positions run on across inputs, so it is never cleared. */
class Sightings {
  private readonly positions = new Float64Array(1 << 16);
  private origin = 0;
  private end = 0;

  startInput(length: number): void {
    this.origin = this.end;
    this.end += length;
  }

  /** Notes the bytes at `at`, and gives the last position with their hash: 0 or less if there was none. */
  note(input: Uint8Array, at: number): number {
    const triple = (input[at]! << 16) | (input[at + 1]! << 8) | input[at + 2]!;
    const slot = ((triple >> 8) - triple * 5) & 0xffff;
    const earlier = this.positions[slot]! - this.origin;
    this.positions[slot] = this.origin + at;
    return earlier;
  }
}

let sightings: Sightings | undefined;

/** `undefined` unless the result fits `maxBytes` with a little to spare. */
export function compress(bytes: Bytes, maxBytes: number): Bytes | undefined {
  const input = bytesToArray(bytes);
  const output = new Uint8Array(input.length + Math.ceil(input.length / MAX_RUN) + 1);
  const searchEnd = input.length - 2;
  sightings ??= new Sightings();
  sightings.startInput(input.length);
  let written = 0;
  let runStart = 0;
  let at = 0;
  while (at < searchEnd) {
    const from = sightings.note(input, at);
    const length = from > 0 && at - from <= MAX_DISTANCE ? repeatLength(input, from, at) : 0;
    if (length < MIN_COPY) {
      at++;
      continue;
    }
    written = writeCopy(output, writeRuns(output, written, input, runStart, at), at - from, length);
    at += length;
    runStart = at;
    for (let back = 2; back > 0 && at < searchEnd; back--) sightings.note(input, at - back);
  }
  const unwritten = at - runStart;
  if (written + unwritten + Math.floor(unwritten / MAX_RUN) + 4 > maxBytes) return undefined;
  return bytesFromArray(output.subarray(0, writeRuns(output, written, input, runStart, input.length)));
}

function repeatLength(input: Uint8Array, from: number, at: number): number {
  // A copy stops two bytes short of the end, except that Redis compares its first 19 bytes without looking.
  const room = input.length - at - 2;
  const limit = Math.min(Math.max(room, room > 16 ? 19 : MIN_COPY), MAX_COPY);
  let length = 0;
  while (length < limit && input[from + length] === input[at + length]) length++;
  return length;
}

function writeRuns(output: Uint8Array, start: number, input: Uint8Array, from: number, to: number): number {
  let written = start;
  for (let at = from; at < to; at++) {
    if ((at - from) % MAX_RUN === 0) output[written++] = Math.min(to - at, MAX_RUN) - 1;
    output[written++] = input[at]!;
  }
  return written;
}

function writeCopy(output: Uint8Array, start: number, distance: number, length: number): number {
  let written = start;
  output[written++] = (Math.min(length - 2, LONG_COPY) << 5) | ((distance - 1) >> 8);
  if (length - 2 >= LONG_COPY) output[written++] = length - 2 - LONG_COPY;
  output[written++] = (distance - 1) & 0xff;
  return written;
}

export function decompress(bytes: Bytes, length: number): Bytes {
  const input = new Cursor(bytes);
  const output = new Uint8Array(length);
  let at = 0;
  while (input.remaining > 0 && at < length) {
    const control = input.byte();
    if (control < MAX_RUN) {
      for (let left = control + 1; left > 0; left--) output[at++] = input.byte();
      continue;
    }
    const end = at + 2 + (control >> 5) + (control >> 5 === LONG_COPY ? input.byte() : 0);
    const distance = ((control & 0x1f) << 8) + input.byte() + 1;
    demand(distance <= at, 'a copy from within the output');
    for (; at < end; at++) output[at] = output[at - distance]!;
  }
  demand(at === length && input.remaining === 0, 'compressed data of the stated length');
  return bytesFromArray(output);
}
