import type { Family } from './family.ts';

export const dump: Family = { makers: {} };
