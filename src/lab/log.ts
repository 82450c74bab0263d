import { clientNamed, splitControl } from './controls/control.ts';
import type { Input, Log } from './scenario.ts';

export const isBare = (line: string, control: string): boolean => splitControl(line).join('') === control;

/** The inputs since the last `:reset`. Those before it are kept only so that `:undo` can bring them back. */
export function liveInputs(inputs: readonly Input[]): readonly Input[] {
  return inputs.slice(inputs.findLastIndex(({ line }) => isBare(line, ':reset')) + 1);
}

/** A log as it was just before its last input. A mere switch of client does not count as one. */
export function withoutLastInput({ inputs }: Log): Log | undefined {
  const last = inputs.findLastIndex(({ line }) => clientNamed(line) === undefined);
  return last < 0 ? undefined : { inputs: inputs.slice(0, last), endMs: inputs[last]!.atMs };
}
