import { isCodeLine } from './apps/code-line.ts';
import { clientNamed, splitControl } from './controls/control.ts';
import type { Input, Log } from './scenario.ts';

export const isBare = (line: string, control: string): boolean => splitControl(line).join('') === control;

/** The inputs since the last `:reset`. Those before it are kept only so that `:undo` can bring them back. */
export function liveInputs(inputs: readonly Input[]): readonly Input[] {
  return inputs.slice(inputs.findLastIndex(({ line }) => isBare(line, ':reset')) + 1);
}

/** A log as it was just before its last input. A switch of client is none, and a `:code` goes with the call or run it came for. */
export function withoutLastInput({ inputs }: Log): Log | undefined {
  const last = inputs.findLastIndex(({ line }) => clientNamed(line) === undefined);
  if (last < 0) return undefined;
  const paired =
    /^:(call|traffic)$/.test(splitControl(inputs[last]!.line)[0]) && isCodeLine(inputs[last - 1]?.line ?? '');
  const first = last - Number(paired);
  return { inputs: inputs.slice(0, first), endMs: inputs[first]!.atMs };
}
