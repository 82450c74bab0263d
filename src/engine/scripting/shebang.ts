import type { Bytes } from '../../resp/bytes.ts';
import { splitArguments } from '../../resp/split.ts';
import { CommandError, err } from '../errors.ts';

/** In the order that Redis lists them. */
export const SCRIPT_FLAGS = ['no-writes', 'allow-oom', 'allow-stale', 'no-cluster', 'allow-cross-slot-keys'] as const;

export type ScriptFlag = (typeof SCRIPT_FLAGS)[number];

export const findFlag = (name: Bytes): ScriptFlag | undefined => SCRIPT_FLAGS.find((flag) => flag === name);

export interface Shebang {
  /** `undefined` if the quotes do not balance. */
  readonly words: readonly Bytes[] | undefined;
  /** The rest, from the line break on, so that line numbers still hold. */
  readonly body: Bytes;
}

/** `undefined` if the first line never ends. */
export function splitShebang(source: Bytes): Shebang | undefined {
  const end = source.indexOf('\n');
  if (end < 0 || source.lastIndexOf('\0', end) >= 0) return undefined;
  return { words: splitArguments(source.slice(0, end)), body: source.slice(end) };
}

export function readHeader(source: Bytes): { flags: ReadonlySet<ScriptFlag> | undefined; body: Bytes } {
  if (!source.startsWith('#!')) return { flags: undefined, body: source };
  const shebang = splitShebang(source);
  if (shebang === undefined) throw err('Invalid script shebang');
  if (shebang.words === undefined) throw err('Invalid engine in script shebang');
  const [engine, ...options] = shebang.words;
  if (engine !== '#!lua') throw err(`Unexpected engine in script shebang: ${engine}`);
  return { flags: new Set(options.flatMap(flagsOf)), body: shebang.body };
}

function flagsOf(option: Bytes): ScriptFlag[] {
  if (!option.startsWith('flags=')) throw err(`Unknown lua shebang option: ${option}`);
  const list = option.slice('flags='.length);
  return (list === '' ? [] : list.split(',')).map((name) => {
    const flag = findFlag(name);
    if (flag === undefined) throw err(`Unexpected flag in script shebang: ${name}`);
    return flag;
  });
}

/** A faulty first line declares nothing. */
export function declaresNoWrites(source: Bytes): boolean {
  try {
    return readHeader(source).flags?.has('no-writes') ?? false;
  } catch (error) {
    if (error instanceof CommandError) return false;
    throw error;
  }
}
