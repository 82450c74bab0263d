import { itemsOf, shapeOnly, type Tolerance } from '../support/tolerances.ts';

/** A key named `compact…` holds a small set or hash whose order owes nothing to chance or the clock, so it is compared exactly. */
export const unlessCompact = (tolerance: Tolerance) => (args: readonly string[]) =>
  args[1]?.startsWith('compact') ? undefined : tolerance;

/** A random choice, which repeats no item unless the count is negative. */
export const randomChoice: Tolerance = {
  name: 'random choice',
  accepts(ours, theirs, args) {
    const repeats = (reply: typeof ours) => {
      const chosen = (itemsOf(reply) ?? []).filter((_, at) => args.length < 4 || at % 2 === 0);
      return new Set(chosen).size < chosen.length;
    };
    return shapeOnly.accepts(ours, theirs, args) && (Number(args[2]) < 0 || !repeats(ours));
  },
};

/** A large negative count makes real Redis build a reply of that size. */
export const isModestSample = (args: readonly string[]) => !(Number(args[2]) < -1000);

/** The same cursor only means the same in a scan that starts at 0 and has room to finish. */
export const WHOLE_SCAN = ['COUNT', 100_000];
export const isWholeScan = (args: readonly string[]) =>
  !(Number(args[2]) > 0) && Number(args[args.findLastIndex((arg) => /^count$/i.test(arg)) + 1]) >= 100_000;
