import type { Family } from './family.ts';

export const hyperloglog: Family = { makers: {} };
