import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { playClusterReplies } from '../support/cluster.ts';
import { RealStage } from '../topology/real-stage.ts';

test('a real cluster gives the recorded replies', async () => {
  const script = readFileSync(new URL('../fixtures/cluster-replies.txt', import.meta.url), 'utf8');
  expect(await RealStage.with((stage) => playClusterReplies(stage, script))).toBe(script);
});
