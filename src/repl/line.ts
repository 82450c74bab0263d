import { asciiLower } from '../catalog/commands.ts';
import { type Bytes, bytesFromText } from '../resp/bytes.ts';
import { splitArguments } from '../resp/split.ts';
import { MAX_ASSISTED_LENGTH } from './words.ts';

/** What a typed line asks for. Only a `command` or a `program` reaches a server. */
export type Line =
  | { readonly kind: 'blank' | 'quit' | 'clear' | 'restart' | 'bad-quotes' | 'bad-repeat' }
  | { readonly kind: 'help'; readonly topic: readonly Bytes[] }
  /** The arguments of a redis-cli that is started as from a shell. */
  | { readonly kind: 'program'; readonly words: readonly Bytes[] }
  | { readonly kind: 'connect'; readonly host: Bytes; readonly port: Bytes }
  | { readonly kind: 'command'; readonly args: readonly Bytes[]; readonly times: number };

/** The start of a flag that picks one of redis-cli's modes. Some are recognised only to say that they are not simulated. */
const MODE_FLAG = /^--((big|mem|hot)keys|scan|latency|keystats|stat|intrinsic-latency)\b/i;

/** Quoted text is matched only to be stepped over. */
const QUOTED_OR_SUBSTITUTION = /"(?:\\.|[^"\\])*"?|'(?:\\'|[^'])*'?|\$\(redis-cli [^()]*\)/gs;

export function namesMode(flags: readonly Bytes[]): boolean {
  return flags.some((flag) => MODE_FLAG.test(flag));
}

export function isLocalHost(host: Bytes): boolean {
  return host === '127.0.0.1' || asciiLower(host) === 'localhost';
}

/** The first `$(redis-cli …)` outside quotes. */
export function findSubstitution(text: string): RegExpExecArray | undefined {
  if (text.length > MAX_ASSISTED_LENGTH) return undefined;
  return [...text.matchAll(QUOTED_OR_SUBSTITUTION)].find(([match]) => match.startsWith('$'));
}

export function parseLine(text: string): Line {
  const words = splitArguments(bytesFromText(text));
  if (words === undefined) return { kind: 'bad-quotes' };
  if (words.length === 0) return { kind: 'blank' };
  const first = asciiLower(words[0]!);
  if (first === 'quit' || first === 'exit') return { kind: 'quit' };
  if (first === 'restart') return { kind: 'restart' };
  if (first === 'clear' && words.length === 1) return { kind: 'clear' };
  if (first === 'connect' && words.length === 3) return { kind: 'connect', host: words[1]!, port: words[2]! };
  const flags = first === 'redis-cli' ? words.slice(1) : words;
  const startsProgram = first === 'redis-cli' || first === '--cluster' || namesMode(flags);
  if (startsProgram && /^--?[a-z3]/i.test(flags[0] ?? '')) return { kind: 'program', words: flags };
  const repeats = words.length > 1 && /^([+-]?\d+)?$/.test(first);
  const times = repeats ? Number(first) : 1;
  if (times < 1) return { kind: 'bad-repeat' };
  const args = repeats ? words.slice(1) : words;
  const name = asciiLower(args[0]!);
  return name === 'help' || name === '?' ? { kind: 'help', topic: args.slice(1) } : { kind: 'command', args, times };
}
