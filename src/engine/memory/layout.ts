// The sizes of Redis 8.0's building blocks on a 64-bit machine.

export const POINTER_BYTES = 8;
/** The header that every value has. */
export const OBJECT_BYTES = 16;
/** A hash table without its buckets, and one entry of it. `MEMORY USAGE` counts these as declared, not as allocated. */
export const TABLE_BYTES = 56;
export const ENTRY_BYTES = 24;
export const ALLOCATED_TABLE_BYTES = allocationOf(TABLE_BYTES);
export const ALLOCATED_ENTRY_BYTES = allocationOf(ENTRY_BYTES);

/** What jemalloc hands out for a request: steps of 16 bytes up to 128, and then four sizes for each doubling. */
export function allocationOf(bytes: number): number {
  if (bytes <= 128) return bytes <= 8 ? 8 : (bytes + 15) & ~15;
  const step = 1 << (36 - Math.clz32(Math.ceil(bytes / 128) - 1));
  return Math.ceil(bytes / step) * step;
}

/** The header and end mark of a string that can grow to this length. */
export function stringFramingBytes(length: number): number {
  return length < 256 ? 4 : length < 65_536 ? 6 : 10;
}

/** A new string this short has a header of a single byte, with no field to note spare room in. */
export const isShortString = (length: number): boolean => length > 0 && length < 32;

/** How long a string made for this capacity can grow: to the end of its allocation, if its header can count that far. */
export function stringRoom(capacity: number): number {
  const framing = stringFramingBytes(capacity);
  const room = allocationOf(capacity + framing) - framing;
  return capacity < 65_536 ? Math.min(room, capacity < 256 ? 255 : 65_535) : room;
}

/** A string with no spare room. */
export function stringBytes(length: number, prefixBytes = 0): number {
  return allocationOf(prefixBytes + length + (isShortString(length) ? 2 : stringFramingBytes(length)));
}

/** A string in one allocation with its value's header. */
export function embeddedStringBytes(length: number): number {
  return allocationOf(OBJECT_BYTES + length + stringFramingBytes(length));
}

/** A hash table's first entries are as good as random ones, so its samples are spread over the whole value. */
export function extrapolateTable(count: number, samples: number, bytesAt: (index: number) => number): number {
  const stride = samples === 0 ? 1 : count / Math.min(samples, count);
  return extrapolate(count, samples, (sample) => bytesAt(Math.floor((sample + 0.5) * stride)));
}

/** `MEMORY USAGE` measures the first few parts of a value and takes the rest to be like them. 0 samples means all. */
export function extrapolate(count: number, samples: number, bytesAt: (index: number) => number): number {
  const seen = samples === 0 ? count : Math.min(samples, count);
  let bytes = 0;
  for (let index = 0; index < seen; index++) bytes += bytesAt(index);
  return seen === 0 ? 0 : Math.floor((bytes * count) / seen);
}
