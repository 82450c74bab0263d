import type { Family } from './family.ts';

export const scripting: Family = { makers: {} };
