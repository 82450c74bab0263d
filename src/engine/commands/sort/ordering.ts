import type { Bytes } from '../../../resp/bytes.ts';
import { err, excerpt } from '../../errors.ts';
import { parseLooseDouble } from '../../syntax/doubles.ts';
import type { SortRequest } from './request.ts';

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
  const scores = weights.map((weight) => scoreOf(weight ?? ''));
  return (a, b) => compare(scores[a]!, scores[b]!) || compare(elements[a]!, elements[b]!);
}

/** A missing weight comes first. A stored result compares whole bytes; a reply collates as C does, up to a zero byte. */
function textOrder(weights: readonly (Bytes | null)[], { target }: SortRequest): IndexOrder {
  const texts = weights.map((weight) => (target === undefined ? excerpt(weight ?? '') : (weight ?? '')));
  return (a, b) => Number(weights[a] !== null) - Number(weights[b] !== null) || compare(texts[a]!, texts[b]!);
}

function scoreOf(text: Bytes): number {
  const score = parseLooseDouble(text);
  if (score === undefined) throw err("One or more scores can't be converted into double");
  return score;
}
