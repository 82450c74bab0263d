import type { Family } from './family.ts';

export const streams: Family = { makers: {} };
