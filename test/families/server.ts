import type { Family } from './family.ts';

export const server: Family = { makers: {} };
