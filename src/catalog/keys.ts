import { asciiLower, type Command } from './commands.ts';
import type { KeySpec } from './record.ts';

export interface KeyPosition {
  readonly index: number;
  /** What the command does with the key: see `KeySpec.use`. */
  readonly use: string;
}

/** Where a call's keys are, or `undefined` if the arguments are too malformed to tell. Shard channels are not keys. */
export function keyPositions(command: Command, args: readonly string[]): KeyPosition[] | undefined {
  const positions: KeyPosition[] = [];
  for (const spec of command.record.keys ?? []) {
    if (spec.use.includes('not_key')) continue;
    const indexes = indexesOf(spec, args);
    if (indexes === undefined) return undefined;
    for (const index of indexes) positions.push({ index, use: spec.use });
  }
  return positions;
}

export function keysOf(command: Command, args: readonly string[]): string[] {
  return (keyPositions(command, args) ?? []).map(({ index }) => args[index]!);
}

function indexesOf(spec: KeySpec, args: readonly string[]): number[] | undefined {
  let first = firstIndex(spec, args);
  if (first === undefined) return [];
  let last = first + (spec.last ?? 0);
  if (spec.counted) {
    if (!/^\d+$/.test(args[first] ?? '')) return undefined;
    last = first + Number(args[first]);
    first++;
  } else if (spec.last !== undefined && spec.last < 0) {
    last = spec.limit ? first + Math.floor((args.length - first) / spec.limit) + spec.last : args.length + spec.last;
  }
  if (last >= args.length) return undefined;
  const indexes: number[] = [];
  for (let index = first; index <= last; index += spec.step ?? 1) indexes.push(index);
  return indexes;
}

function firstIndex({ at, after }: KeySpec, args: readonly string[]): number | undefined {
  if (at === undefined || after === undefined) return at;
  const keyword = asciiLower(after);
  const direction = at < 0 ? -1 : 1;
  for (let index = at < 0 ? args.length + at : at; index > 0 && index < args.length - 1; index += direction) {
    if (asciiLower(args[index]!) === keyword) return index + 1;
  }
  return undefined;
}
