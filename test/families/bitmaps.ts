import type { Family } from './family.ts';

export const bitmaps: Family = { makers: {} };
