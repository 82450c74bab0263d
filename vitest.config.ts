import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // The default keeps a core free, which on a two-core machine halves the speed.
    maxWorkers: Math.max(availableParallelism() - 1, 2),
    testTimeout: 120_000,
    hookTimeout: 60_000,
    projects: [
      {
        extends: true,
        test: { name: 'unit', include: ['test/**/*.test.ts'], exclude: ['test/reference/**', 'test/browser/**'] },
      },
      { extends: true, test: { name: 'reference', include: ['test/reference/**/*.test.ts'], testTimeout: 900_000 } },
    ],
  },
});
