import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { caseFiles, differences, play, readCases } from '../support/cases.ts';
import { Engine } from '../support/engine.ts';
import { RealRedis } from '../support/real-redis.ts';

for (const file of caseFiles()) {
  describe(path.basename(file), () => {
    for (const each of readCases(file)) {
      test.each([2, 3] as const)(`${each.name} (RESP%i)`, async (protocol) => {
        const ours = await play(each, new Engine({ epochMs: Date.now() }), protocol);
        const theirs = await play(each, await RealRedis.start(), protocol);
        expect(differences(each, ours, theirs)).toEqual([]);
      });
    }
  });
}
