import type { Family } from './family.ts';

export const keys: Family = { makers: {} };
