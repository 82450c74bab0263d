import { asciiLower, type Command } from './commands.ts';
import type { KeySpec } from './record.ts';

export interface KeyPosition {
  readonly index: number;
  /** What the command does with the key: see `KeySpec.use`. */
  readonly use: string;
}

type Parser = (args: readonly string[]) => KeyPosition[] | undefined;

const READ = 'RO access';
const READ_AND_UPDATE = 'RW access update';
const OVERWRITE = 'OW update';

/** Commands whose keys, or what they do with them, depend on their options. */
const PARSERS = new Map<string, Parser>([
  ['set', (args) => [{ index: 1, use: optionsOf(args, 3, {}).has('get') ? READ_AND_UPDATE : OVERWRITE }]],
  ['bitfield', bitfieldKey],
  ['sort', (args) => sourceAndStore(args, 2, { by: 1, get: 1, limit: 2, store: 1 })],
  ['georadius', (args) => sourceAndStore(args, 6, { store: 1, storedist: 1 })],
  ['georadiusbymember', (args) => sourceAndStore(args, 5, { store: 1, storedist: 1 })],
  ['xread', streamKeys],
  ['xreadgroup', streamKeys],
  ['migrate', migratedKeys],
]);

/** Where a call's keys are, or `undefined` if the arguments are too malformed to tell. Shard channels are not keys. */
export function keyPositions(command: Command, args: readonly string[]): KeyPosition[] | undefined {
  const parse = PARSERS.get(command.name);
  if (parse !== undefined) return parse(args);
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

/** For each option, the index after its last use. `widths` tells how many values an option takes, if any. */
function optionsOf(args: readonly string[], start: number, widths: Record<string, number>): Map<string, number> {
  const found = new Map<string, number>();
  for (let at = start; at < args.length; ) {
    const word = asciiLower(args[at++]!);
    found.set(word, at);
    if (Object.hasOwn(widths, word)) at += widths[word]!;
  }
  return found;
}

function run(first: number, count: number, use: string): KeyPosition[] | undefined {
  if (count < 1 || !Number.isInteger(count)) return undefined;
  return Array.from({ length: count }, (_, offset) => ({ index: first + offset, use }));
}

function bitfieldKey(args: readonly string[]): KeyPosition[] {
  const widths = { get: 2, overflow: 1 };
  const onlyReads = [...optionsOf(args, 2, widths)].every(([word, at]) => at + widths[word as 'get'] <= args.length);
  return [{ index: 1, use: onlyReads ? READ : READ_AND_UPDATE }];
}

function sourceAndStore(args: readonly string[], start: number, widths: Record<string, number>): KeyPosition[] {
  const options = optionsOf(args.slice(0, -1), start, widths);
  const index = Math.max(options.get('store') ?? 0, options.get('storedist') ?? 0);
  const source = { index: 1, use: READ };
  return index > 0 ? [source, { index, use: OVERWRITE }] : [source];
}

function streamKeys(args: readonly string[]): KeyPosition[] | undefined {
  const first = optionsOf(args, 1, { block: 1, count: 1, group: 2, streams: args.length }).get('streams');
  return first === undefined ? undefined : run(first, (args.length - first) / 2, READ);
}

function migratedKeys(args: readonly string[]): KeyPosition[] | undefined {
  const use = 'RW access delete';
  const first = optionsOf(args, 6, { auth: 1, auth2: 2, keys: args.length }).get('keys');
  if (first === undefined) return run(3, 1, use);
  return args[3] === '' ? run(first, args.length - first, use) : undefined;
}

function indexesOf(spec: KeySpec, args: readonly string[]): number[] | undefined {
  let first = spec.at;
  if (first === undefined) return [];
  let last = first + (spec.last ?? 0);
  if (spec.counted) {
    if (!/^[1-9]\d*$/.test(args[first] ?? '')) return undefined;
    last = first + Number(args[first]);
    first++;
  } else if (spec.last !== undefined && spec.last < 0) {
    last = args.length + spec.last;
  }
  if (last >= args.length) return undefined;
  const indexes: number[] = [];
  for (let index = first; index <= last; index += spec.step ?? 1) indexes.push(index);
  return indexes;
}
