import type { Family } from './family.ts';

export const sortedSets: Family = { makers: {} };
