import type { Family } from './family.ts';

export const hashes: Family = { makers: {} };
