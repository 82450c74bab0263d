import { asciiLower, COMMANDS, type Command, findCommand } from '../catalog/commands.ts';
import { type Bytes, bytesFromText, bytesToText } from '../resp/bytes.ts';
import { quoteBytes, splitArguments } from '../resp/split.ts';
import { describeRest, nextTokens, restsAfter } from './expected.ts';
import { MAX_ASSISTED_LENGTH, type Word, wordsOf } from './words.ts';

export interface CompletionSources {
  /** The lab's controls, with their colon. */
  readonly controls: readonly string[];
  /** Some live keys that start with `prefix`. */
  keys(prefix: string): Promise<readonly string[]>;
}

export interface Completions {
  /** Each candidate replaces the text from here to the cursor. */
  readonly start: number;
  readonly candidates: readonly string[];
}

const CLIENT_COMMANDS = ['clear', 'exit', 'help'];

/** What Tab offers after `typed`, the line up to the cursor. */
export async function complete(typed: string, sources: CompletionSources): Promise<Completions> {
  if (typed.length > MAX_ASSISTED_LENGTH) return { start: typed.length, candidates: [] };
  const words = wordsOf(typed);
  const current = endsInWord(typed, words) ? words.pop() : undefined;
  const args = withoutRepeatCount(words.map(argumentOf));
  const raw = current?.raw ?? '';
  // Someone who types in lower case gets lower case back.
  const lower = /^[^A-Z]*[a-z][^A-Z]*$/.test(raw || (words[0]?.raw ?? ''));
  const names = namesAfter(args, raw, sources.controls)
    .filter((name) => name !== '' && asciiLower(name).startsWith(asciiLower(raw)))
    .map((name) => (lower || /^[:@]/.test(name) ? name.toLowerCase() : name.toUpperCase()));
  const takesKey = nextTokens(args).some((token) => token.kind === 'value' && token.type === 'key');
  const keys = takesKey ? await sources.keys(current ? bytesToText(argumentOf(current)) : '') : [];
  const candidates = [...new Set([...names.sort(), ...keys.toSorted().map(bytesFromText).map(asArgument)])];
  return { start: current?.start ?? typed.length, candidates };
}

/** The grey text after a line: the arguments that its command still takes. */
export function argumentHint(line: string): string {
  if (line.length > MAX_ASSISTED_LENGTH) return '';
  const words = wordsOf(line);
  if (words.at(-1)?.unclosed) return '';
  const args = withoutRepeatCount(words.map(argumentOf));
  const wantsSubcommand = args.length === 1 && findCommand(args[0]!)?.subcommands !== undefined;
  const hint = wantsSubcommand ? 'subcommand' : describeRest(restsAfter(args)[0] ?? []);
  return hint !== '' && endsInWord(line, words) ? ` ${hint}` : hint;
}

function endsInWord(line: string, words: readonly Word[]): boolean {
  const last = words.at(-1);
  return last !== undefined && last.start + last.raw.length === line.length;
}

function argumentOf({ raw, quote, unclosed }: Word): Bytes {
  return splitArguments(bytesFromText(unclosed ? raw + quote : raw))?.[0] ?? bytesFromText(raw);
}

function withoutRepeatCount(args: Bytes[]): Bytes[] {
  return /^\d+$/.test(args[0] ?? '') ? args.slice(1) : args;
}

function namesAfter(args: readonly Bytes[], raw: string, controls: readonly string[]): readonly string[] {
  if (args.length === 0) return raw.startsWith(':') ? controls : [...publicNames(COMMANDS), ...CLIENT_COMMANDS];
  const asksForHelp = asciiLower(args[0]!) === 'help';
  const call = asksForHelp ? args.slice(1) : args;
  if (call.length === 0) return raw.startsWith('@') ? COMMANDS.map(({ group }) => `@${group}`) : publicNames(COMMANDS);
  const subcommands = call.length === 1 ? findCommand(call[0]!)?.subcommands : undefined;
  if (subcommands !== undefined) return publicNames([...subcommands.values()]);
  return asksForHelp ? [] : nextTokens(call).flatMap((token) => (token.kind === 'keyword' ? [token.word] : []));
}

/** The last word of each command's name, leaving out those that only Redis itself calls. */
export function publicNames(commands: readonly Command[]): string[] {
  return commands.filter(({ record }) => !record.internal).map(({ name }) => name.split('|').at(-1)!);
}

/** Bytes as one argument, in the most readable form that splits back into them. */
export function asArgument(bytes: Bytes): string {
  const text = bytesToText(bytes);
  if (/[\p{C}\ufffd]|[^\P{Z} ]/u.test(text)) return quoteBytes(bytes);
  return /^[^ "'\\]*[^ "'\\;,]$/.test(text) ? text : `"${text.replace(/["\\]/g, '\\$&')}"`;
}
