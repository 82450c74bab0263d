import type { Family } from './family.ts';

export const geo: Family = { makers: {} };
