import type { Family } from './family.ts';

export const sets: Family = { makers: {} };
