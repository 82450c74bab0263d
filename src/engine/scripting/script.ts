import { sha1 } from '@noble/hashes/legacy.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { type Bytes, bytesToArray } from '../../resp/bytes.ts';
import { splitArguments } from '../../resp/split.ts';

/** In the order that Redis lists them. */
export const SCRIPT_FLAGS = ['no-writes', 'allow-oom', 'allow-stale', 'no-cluster', 'allow-cross-slot-keys'] as const;

export type ScriptFlag = (typeof SCRIPT_FLAGS)[number];

/** Named after the command that manages it. */
export type ScriptKind = 'SCRIPT' | 'FUNCTION';

/** What a run needs to know of an `EVAL` script or a function. */
export interface Script {
  readonly kind: ScriptKind;
  /** The digest, or the function's name. */
  readonly name: Bytes;
  /** A script with no shebang declares none, and is judged by each command that it calls. */
  readonly flags: ReadonlySet<ScriptFlag> | undefined;
}

export const findFlag = (name: Bytes): ScriptFlag | undefined => SCRIPT_FLAGS.find((flag) => flag === name);

export const sha1Hex = (data: Bytes): string => bytesToHex(sha1(bytesToArray(data)));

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
