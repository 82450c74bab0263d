export const RDB_VERSION = 12;

/** The byte before a value, which says how it is laid out. Redis 8.0 still reads the old ones, but writes none. */
export const Layout = {
  string: 0,
  oldList: 1,
  set: 2,
  oldSortedSet: 3,
  hash: 4,
  sortedSet: 5,
  oldHashZipmap: 9,
  oldListZiplist: 10,
  setIntset: 11,
  oldSortedSetZiplist: 12,
  oldHashZiplist: 13,
  oldListOfZiplists: 14,
  oldStream: 15,
  hashListpack: 16,
  sortedSetListpack: 17,
  list: 18,
  oldStreamWithCounters: 19,
  setListpack: 20,
  stream: 21,
  hashWithExpiries: 24,
  hashListpackWithExpiries: 25,
} as const;

/** In a file, the bytes that announce something other than a value. */
export const Opcode = { library: 0xf5, fact: 0xfa, sizes: 0xfb, expiry: 0xfc, database: 0xfe, end: 0xff } as const;

// A length's first byte holds 6 bits of it, starts 14 bits, announces 32 or 64, or announces a special string.
export const LENGTH_14 = 0x40;
export const LENGTH_32 = 0x80;
export const LENGTH_64 = 0x81;
/** Plus an index into `INTEGER_WIDTHS`. */
export const INTEGER_STRING = 0xc0;
export const INTEGER_WIDTHS = [1, 2, 4];
export const COMPRESSED_STRING = 0xc3;
