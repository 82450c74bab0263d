import { asciiLower, CATALOG, type Command } from '../catalog/commands.ts';
import { type Bytes, bytesFromText, bytesToText } from '../resp/bytes.ts';
import { quoteBytes, splitArguments } from '../resp/split.ts';
import { USAGE } from './cluster/usage.ts';
import { describeRest, nextTokens, restsAfter } from './expected.ts';
import { MAX_ASSISTED_LENGTH, type Word, wordsOf } from './words.ts';

export interface CompletionSources {
  /** The lab's controls, with their colon. */
  readonly controls: readonly string[];
  /** Some live keys that start with `prefix`. */
  keys(prefix: string): Promise<readonly string[]>;
  /** The nodes of the cluster, if there is one. */
  nodes?(): Promise<readonly { readonly id: string; readonly port: number }[]>;
}

export interface Completions {
  /** Each candidate replaces the text from here to the cursor. */
  readonly start: number;
  readonly candidates: readonly string[];
}

const CLIENT_COMMANDS = ['clear', 'exit', 'help'];

const BEFORE_NODE_ID =
  /(\bcluster (forget|replicate|replicas|slaves|count-failure-reports|setslot \d+ (importing|migrating|node))|--cluster del-node \S+|--cluster-(from|to|master-id|weight( \w+=\S+)*))$/i;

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
    .map((name) =>
      lower || /^[:@]/.test(name) || args.includes('--cluster') ? name.toLowerCase() : name.toUpperCase(),
    );
  const takesKey = nextTokens(args).some((token) => token.kind === 'value' && token.type === 'key');
  const ids = await nodeIds(args, raw, sources);
  if (ids.length > 0) return { start: typed.length - idBeingTyped(raw).length, candidates: ids };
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
  const wantsSubcommand = args.length === 1 && CATALOG.find(args[0]!)?.subcommands !== undefined;
  const hint = wantsSubcommand ? 'subcommand' : describeRest(restsAfter(args)[0] ?? []);
  return hint !== '' && endsInWord(line, words) ? ` ${hint}` : hint;
}

/** The ids that start with what is typed, or the id of the node whose port it is. */
async function nodeIds(args: readonly Bytes[], raw: string, sources: CompletionSources): Promise<string[]> {
  const typed = idBeingTyped(raw);
  // A line that starts with a port or with the start of an id is the answer to a question of `--cluster reshard`.
  const wanted = args.length === 0 ? /^(?=.*\d)[\da-f]{2,}$/.test(raw) : BEFORE_NODE_ID.test(args.join(' '));
  const nodes = wanted ? ((await sources.nodes?.()) ?? []) : [];
  const onPort = nodes.filter(({ port }) => String(port) === typed);
  return (onPort.length > 0 ? onPort : nodes.filter(({ id }) => id.startsWith(typed))).map(({ id }) => id);
}

function idBeingTyped(raw: string): string {
  return raw.slice(raw.lastIndexOf(',') + 1);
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
  if (args.length === 0) return raw.startsWith(':') ? controls : [...publicNames(CATALOG.commands), ...CLIENT_COMMANDS];
  if (args.includes('--cluster')) return clusterToolNames(args.slice(args.indexOf('--cluster') + 1), raw);
  const asksForHelp = asciiLower(args[0]!) === 'help';
  const call = asksForHelp ? args.slice(1) : args;
  if (call.length === 0)
    return raw.startsWith('@') ? CATALOG.commands.map(({ group }) => `@${group}`) : publicNames(CATALOG.commands);
  const subcommands = call.length === 1 ? CATALOG.find(call[0]!)?.subcommands : undefined;
  if (subcommands !== undefined) return publicNames([...subcommands.values()]);
  return asksForHelp ? [] : nextTokens(call).flatMap((token) => (token.kind === 'keyword' ? [token.word] : []));
}

function clusterToolNames([subcommand]: readonly Bytes[], raw: string): string[] {
  if (subcommand === undefined) return Object.keys(USAGE);
  const options = raw.startsWith('-') && Object.hasOwn(USAGE, subcommand) ? USAGE[subcommand]!.slice(1) : [];
  return options.map((option) => `--cluster-${option.split(' ')[0]}`);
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
