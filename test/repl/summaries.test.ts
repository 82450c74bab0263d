import { expect, test } from 'vitest';
import { ALL_COMMANDS } from '../../src/catalog/commands.ts';
import { SUMMARIES } from '../../src/catalog/summaries.ts';

test('every command and subcommand has a summary, and nothing else has', () => {
  expect(Object.keys(SUMMARIES).sort()).toEqual(ALL_COMMANDS.map(({ name }) => name).sort());
});

test('each summary is one short line in its own language', () => {
  for (const { en, ko } of Object.values(SUMMARIES)) {
    expect(en).toMatch(/^[A-Z][ -~]{10,90}\.$/);
    expect(ko).toMatch(/^.{5,90}니다\.$/);
  }
});
