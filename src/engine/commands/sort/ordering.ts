import type { Bytes } from '../../../resp/bytes.ts';
import { err } from '../../errors.ts';
import { upToZeroByte } from './pattern.ts';
import type { SortRequest } from './request.ts';

// Unlike a score of a sorted set, this may overflow or underflow.
const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const INFINITE = /^[+-]?inf(inity)?$/i;

const compare = <T extends number | Bytes>(a: T, b: T): number => (a < b ? -1 : a > b ? 1 : 0);

/** The elements in the order that the request asks for. */
export function ordered(elements: readonly Bytes[], request: SortRequest): Bytes[] {
  const weights = request.by === undefined ? elements : elements.map(request.by);
  const byIndex = request.alphabetical ? textOrder(weights, request) : numericOrder(weights, elements);
  const direction = request.descending ? -1 : 1;
  return [...elements.keys()].sort((a, b) => direction * byIndex(a, b)).map((index) => elements[index]!);
}

type IndexOrder = (a: number, b: number) => number;

/** Equal numbers are ordered by their elements. */
function numericOrder(weights: readonly (Bytes | null)[], elements: readonly Bytes[]): IndexOrder {
  const scores = weights.map((weight) => scoreOf(upToZeroByte(weight ?? '')));
  return (a, b) => compare(scores[a]!, scores[b]!) || compare(elements[a]!, elements[b]!);
}

/** A missing weight comes first. A stored result compares whole bytes; a reply collates in the C locale. */
function textOrder(weights: readonly (Bytes | null)[], { target }: SortRequest): IndexOrder {
  const texts = weights.map((weight) => (target === undefined ? upToZeroByte(weight ?? '') : (weight ?? '')));
  return (a, b) => Number(weights[a] !== null) - Number(weights[b] !== null) || compare(texts[a]!, texts[b]!);
}

function scoreOf(text: Bytes): number {
  if (text === '' || NUMBER.test(text)) return Number(text);
  if (INFINITE.test(text)) return text[0] === '-' ? Number.NEGATIVE_INFINITY : Number.POSITIVE_INFINITY;
  throw err("One or more scores can't be converted into double");
}
