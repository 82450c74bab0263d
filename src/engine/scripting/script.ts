import { sha1 } from '@noble/hashes/legacy.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { type Bytes, bytesToArray } from '../../resp/bytes.ts';
import type { ScriptFlag } from './shebang.ts';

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

export const sha1Hex = (data: Bytes): string => bytesToHex(sha1(bytesToArray(data)));
