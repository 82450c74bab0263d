import type { Family } from './family.ts';

export const strings: Family = { makers: {} };
