/** The number `digits` × 10^`exponent`. */
export interface Decimal {
  readonly digits: string;
  readonly exponent: number;
}

/** 10^`power`, rounded to a 64-bit `significand` × 2^`exponent`. */
interface Scale {
  readonly power: number;
  readonly significand: bigint;
  readonly exponent: number;
}

const FIRST_POWER = -348;
const POWER_STEP = 8;
const LOG10_OF_2 = Math.LN2 / Math.LN10;
// A scaled number keeps at most this many of its 64 bits behind the binary point.
const MAX_FRACTION_BITS = 60;
const FIRST_GUESS_BITS = 87;
const HIDDEN_BIT = 1n << 52n;
const HALF = 1n << 63n;

const scales: Scale[] = [];
const powersOfTen = Array.from({ length: 32 }, (_, power) => 10n ** BigInt(power));
const view = new DataView(new ArrayBuffer(8));

/**
 * The digits that Grisu2 (Loitsch, 2010) gives for a positive, finite double. It looks for the shortest decimal in an
 * interval that 64-bit rounding has narrowed a little, so now and then it misses the one that JavaScript prints.
 */
export function grisuDecimal(value: number): Decimal {
  const { low, middle, high, exponent } = roundingInterval(value);
  const scale = scaleFor(exponent);
  const scaled = (bound: bigint): bigint => (bound * scale.significand + HALF) >> 64n;
  const top = scaled(high) - 1n;
  const width = top - (scaled(low) + 1n);
  const excess = top - scaled(middle);
  const one = 1n << BigInt(-(exponent + scale.exponent + 64));
  // No decimal in the interval is shorter than JavaScript's, so the search can start at its last place.
  for (let place = lastPlace(value) + scale.power; ; place--) {
    const zoom = powersOfTen[Math.max(-place, 0)]!;
    const unit = one * powersOfTen[Math.max(place, 0)]!;
    const rest = (top * zoom) % unit;
    const room = width * zoom - rest;
    if (room < 0n || (room === 0n && place < 0)) continue;
    const digits = (top * zoom) / unit - stepsDown(excess * zoom - rest, room, unit);
    return { digits: String(digits), exponent: place - scale.power };
  }
}

/** How many units bring a decimal closest to a value `distance` below it, going no further than `room`. */
function stepsDown(distance: bigint, room: bigint, unit: bigint): bigint {
  const nearest = distance > 0n ? (2n * distance + unit - 1n) / (2n * unit) : 0n;
  return nearest * unit <= room ? nearest : room / unit;
}

/** The power of ten of the last digit in the shortest decimal. */
function lastPlace(value: number): number {
  const text = value.toExponential();
  const mark = text.indexOf('e');
  return Number(text.slice(mark + 1)) - Math.max(mark - 2, 0);
}

/** The value and the points halfway to its neighbours, as 64-bit multiples of 2^`exponent`. */
function roundingInterval(value: number): { low: bigint; middle: bigint; high: bigint; exponent: number } {
  view.setFloat64(0, value);
  const biased = view.getUint16(0) >> 4;
  const fraction = view.getBigUint64(0) & (HIDDEN_BIT - 1n);
  const shift = biased === 0 ? 64 - fraction.toString(2).length : 11;
  const middle = (biased === 0 ? fraction : fraction + HIDDEN_BIT) << BigInt(shift);
  const gap = 1n << BigInt(shift - 1);
  const low = middle - (fraction === 0n ? gap / 2n : gap);
  return { low, middle, high: middle + gap, exponent: Math.max(biased, 1) - 1075 - shift };
}

function scaleFor(exponent: number): Scale {
  let index = Math.floor((Math.trunc(-(exponent + FIRST_GUESS_BITS) * LOG10_OF_2) - FIRST_POWER) / POWER_STEP);
  while (exponent + scaleAt(index).exponent + 64 < -MAX_FRACTION_BITS) index++;
  return scaleAt(index);
}

function scaleAt(index: number): Scale {
  scales[index] ??= roundedPowerOfTen(FIRST_POWER + index * POWER_STEP);
  return scales[index];
}

function roundedPowerOfTen(power: number): Scale {
  const fractionBits = 1300;
  const [one, magnitude] = [1n << BigInt(fractionBits), 10n ** BigInt(Math.abs(power))];
  const exact = power < 0 ? one / magnitude : one * magnitude;
  const dropped = exact.toString(2).length - 64;
  return { power, significand: ((exact >> BigInt(dropped - 1)) + 1n) >> 1n, exponent: dropped - fractionBits };
}
