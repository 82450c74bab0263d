import { Lab } from '../../src/lab/lab.ts';
import { playgroundScenario, type Scenario } from '../../src/lab/scenario.ts';

export const startLab = (more: Partial<Scenario> = {}) =>
  Lab.start({ ...playgroundScenario(7, Date.UTC(2030, 0, 1), 'UTC'), stepMs: 100, ...more });

/** Enters the lines, and gives what the last one printed. */
export async function say(lab: Lab, ...lines: string[]) {
  let seen = 0;
  for (const line of lines) {
    seen = lab.run.outputs.length;
    await lab.enter(line);
  }
  return lab.run.outputs
    .slice(seen)
    .flatMap((output) => (output.kind === 'echo' ? [] : output.kind === 'note' ? output.text.en : output.text))
    .join('\n');
}
