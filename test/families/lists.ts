import type { Family } from './family.ts';

export const lists: Family = { makers: {} };
