import { INT64_MAX, type Int64, toInt64 } from '../../syntax/integers.ts';
import { MAX_RANK, REGISTERS } from './layout.ts';

// Otmar Ertl's improved estimator (arXiv:1702.01284), which Redis uses. It needs only arithmetic and square roots,
// so it gives the same count in every browser.

/** 1 / (2 ln 2) */
const ALPHA = 0.7213475204444817;

/** The number of distinct elements that registers with these ranks stand for. */
export function estimate(ranks: Uint8Array): Int64 {
  const registersByRank = new Uint32Array(64);
  for (let register = 0; register < REGISTERS; register++) registersByRank[ranks[register]!]!++;
  let weight = REGISTERS * saturatedTerm(1 - registersByRank[MAX_RANK]! / REGISTERS);
  for (let rank = MAX_RANK - 1; rank > 0; rank--) weight = (weight + registersByRank[rank]!) / 2;
  weight += REGISTERS * emptyTerm(registersByRank[0]! / REGISTERS);
  const count = Math.round((ALPHA * REGISTERS * REGISTERS) / weight);
  // Only a made-up string gets past 64 bits.
  return count < INT64_MAX ? toInt64(BigInt(count)) : INT64_MAX;
}

/** The paper's σ: x + Σ x^(2^k) · 2^(k-1), for the share x of registers that are empty. */
function emptyTerm(share: number): number {
  if (share === 1) return Number.POSITIVE_INFINITY;
  let sum = share;
  for (let power = share * share, factor = 1; sum + power * factor !== sum; power *= power, factor *= 2) {
    sum += power * factor;
  }
  return sum;
}

/** The paper's τ: (1 - x - Σ (1 - x^(2^-k))² · 2^-k) / 3, for the share x of registers that are not saturated. */
function saturatedTerm(share: number): number {
  if (share === 0) return 0;
  let sum = 1 - share;
  for (let root = Math.sqrt(share), factor = 0.5; ; root = Math.sqrt(root), factor /= 2) {
    const next = sum - (1 - root) * (1 - root) * factor;
    if (next === sum) return sum / 3;
    sum = next;
  }
}
