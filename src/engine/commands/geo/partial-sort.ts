const MIN_PARTITIONED = 7;
const MAX_FOR_THREE_SAMPLES = 40;

/**
 * The `count` items with the lowest keys, in order; the array is rearranged. This is Bentley and McIlroy's quicksort
 * (1993). It is not stable, and Redis uses it too, so it decides which of several equally distant members `COUNT` keeps.
 */
export function lowest<T>(items: T[], count: number, keyOf: (item: T) => number): T[] {
  const key = (at: number): number => keyOf(items[at]!);
  const swap = (a: number, b: number): void => {
    [items[a], items[b]] = [items[b]!, items[a]!];
  };
  const unsorted: [from: number, to: number][] = [[0, items.length]];
  for (const [from, to] of unsorted) {
    if (to - from < MIN_PARTITIONED) {
      for (let next = from + 1; next < to; next++) {
        for (let at = next; at > from && key(at - 1) > key(at); at--) swap(at - 1, at);
      }
      continue;
    }
    swap(from, pivotIndex(from, to, key));
    const { below, above } = partition(from, to, key, swap);
    unsorted.push([from, from + below]);
    if (to - above < count) unsorted.push([to - above, to]);
  }
  return items.slice(0, count);
}

function pivotIndex(from: number, to: number, key: (at: number) => number): number {
  const median = (a: number, b: number, c: number): number => {
    if (key(a) < key(b)) return key(b) < key(c) ? b : key(a) < key(c) ? c : a;
    return key(b) > key(c) ? b : key(a) < key(c) ? a : c;
  };
  const size = to - from;
  const middle = from + (size >> 1);
  if (size === MIN_PARTITIONED) return middle;
  if (size <= MAX_FOR_THREE_SAMPLES) return median(from, middle, to - 1);
  const gap = size >> 3;
  const around = (at: number): number => median(at - gap, at, at + gap);
  return median(around(from + gap), around(middle), around(to - 1 - gap));
}

/** Parts a range round its first item, and counts each side. Equal items gather at the ends, then go to the middle. */
function partition(
  from: number,
  to: number,
  key: (at: number) => number,
  swap: (a: number, b: number) => void,
): { below: number; above: number } {
  const pivot = key(from);
  let [leftEnd, left, right, rightEnd] = [from + 1, from + 1, to - 1, to - 1];
  while (left <= right) {
    for (; left <= right && key(left) <= pivot; left++) if (key(left) === pivot) swap(leftEnd++, left);
    for (; left <= right && key(right) >= pivot; right--) if (key(right) === pivot) swap(right, rightEnd--);
    if (left < right) swap(left++, right--);
  }
  const [below, above] = [left - leftEnd, rightEnd - right];
  const exchange = (start: number, end: number, length: number): void => {
    for (let step = 0; step < length; step++) swap(start + step, end - length + step);
  };
  exchange(from, left, Math.min(leftEnd - from, below));
  exchange(left, to, Math.min(above, to - 1 - rightEnd));
  return { below, above };
}
