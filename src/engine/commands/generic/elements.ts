import type { Value } from '../../values/value.ts';

const SINGLE_BLOCK_ENCODINGS = ['listpack', 'listpackex', 'intset'];

/** The separate pieces that freeing or copying a value has to visit. */
export function elementsOf(value: Value): number {
  if (typeof value === 'string' || value.type === 'string') return 1;
  return SINGLE_BLOCK_ENCODINGS.includes(value.encoding) ? 1 : value.size;
}
