import { isCodeLine } from './apps/code-line.ts';
import { clientNamed, splitControl } from './controls/control.ts';
import { parseDuration } from './duration.ts';
import type { Input, Log } from './scenario.ts';

export const isBare = (line: string, control: string): boolean => splitControl(line).join('') === control;

/** The time that an input goes back to, if it is a valid `:rewind`. */
export function rewindTarget({ atMs, line }: Input): number | undefined {
  const [name, rest] = splitControl(line);
  const givenMs = name !== ':rewind' ? undefined : rest === '0' ? 0 : parseDuration(rest.replace(/^-/, ''));
  if (givenMs === undefined || givenMs > atMs) return undefined;
  return rest.startsWith('-') ? atMs - givenMs : givenMs;
}

function sinceReset(inputs: readonly Input[]): readonly Input[] {
  return inputs.slice(inputs.findLastIndex(({ line }) => isBare(line, ':reset')) + 1);
}

/**
 * The inputs that make the present: those since the last `:reset` that no `:rewind` went back over. The others are kept
 * only so that `:undo` can bring them back. A rewind stays, at the time it went to, since it ends the input before it there.
 */
export function liveInputs(inputs: readonly Input[]): readonly Input[] {
  const live: Input[] = [];
  for (const input of sinceReset(inputs)) {
    const atMs = rewindTarget(input);
    while (atMs !== undefined && live.length > 0 && live.at(-1)!.atMs >= atMs) live.pop();
    live.push(atMs === undefined ? input : { atMs, line: `:rewind ${atMs / 1000}s` });
  }
  return live;
}

export function afterReset({ inputs, endMs }: Log): Log {
  const work = sinceReset(inputs);
  // A second reset in a row must not push the work before the first out of reach.
  return { inputs: work.length === 0 ? inputs : [...work, { atMs: endMs, line: ':reset' }], endMs: 0 };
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
