import type { Family } from './family.ts';

// The sequence maker opens and closes transactions around other families' commands.
export const transactions: Family = {
  makers: {
    watch: (g) => g.repeat(1, 2, () => g.key()),
    unwatch: () => [],
    exec: () => [],
    discard: () => [],
  },
};
