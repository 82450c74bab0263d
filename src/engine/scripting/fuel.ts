/** A tick is about one Lua instruction. This many take real Redis a microsecond. */
export const TICKS_PER_US = 250;
/** For one unit of `Call.work`. */
export const TICKS_PER_WORK = 25;
/** For a command that a script calls, besides its work. */
export const COMMAND_TICKS = 100;
/** Making an error costs JavaScript far more than a plain reply does. */
export const ERROR_TICKS = 3000;

/** Enough for a hundred million turns of a simple loop, or a million commands. */
export const RUN_TICKS = 550_000_000;
/** Redis gives a library half a second to load. */
export const LOAD_TICKS = 500_000 * TICKS_PER_US;
