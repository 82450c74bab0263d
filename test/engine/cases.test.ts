import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { caseFiles, differences, fromRecord, play, readCases } from '../support/cases.ts';
import { Engine } from '../support/engine.ts';

for (const file of caseFiles()) {
  describe(path.basename(file), () => {
    for (const each of readCases(file)) {
      test(each.name, async () => {
        const ours = await play(each, new Engine(), 2);
        const recorded = ours.map(({ step }) => fromRecord(each.steps[step]!.recorded ?? '-no reply was recorded'));
        expect(ours.length).toBeGreaterThan(0);
        expect(differences(each, ours, recorded)).toEqual([]);
      });
    }
  });
}
