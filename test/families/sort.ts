import type { Family } from './family.ts';

export const sort: Family = { makers: {} };
