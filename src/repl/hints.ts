import { CATALOG } from '../catalog/commands.ts';
import type { Localized } from '../catalog/localized.ts';
import type { Bytes } from '../resp/bytes.ts';
import { isError, type Reply } from '../resp/reply.ts';
import {
  assignment,
  commas,
  comment,
  expectedOutput,
  optionBrackets,
  placeholder,
  replyRanAsHello,
  semicolon,
  splitName,
  unquotedJson,
} from './hints/arguments.ts';
import type { Rule } from './hints/attempt.ts';
import { backslashes, curlyQuotes, hiddenCharacter, longDash } from './hints/characters.ts';
import { scoreOrder, sql, usage, wrongType } from './hints/errors.ts';
import { quotingHint } from './hints/quoting.ts';
import { nodeState, redirect } from './hints/topology.ts';
import { UNKNOWN_COMMAND_RULES, unknownSubcommand } from './hints/unknown.ts';
import { MAX_ASSISTED_LENGTH, wordsOf } from './words.ts';

// The first rule that speaks wins, so causes come before their symptoms.
const RULES: readonly Rule[] = [
  hiddenCharacter,
  curlyQuotes,
  longDash,
  sql,
  comment,
  expectedOutput,
  semicolon,
  unquotedJson,
  commas,
  optionBrackets,
  assignment,
  placeholder,
  backslashes,
  splitName,
  replyRanAsHello,
  unknownSubcommand,
  redirect,
  nodeState,
  wrongType,
  scoreOrder,
  usage,
];

/** One line about what went wrong with a line that the server answered, if that can be told. */
export function hintForReply(line: string, args: readonly Bytes[], reply: Reply): Localized | undefined {
  if (line.length > MAX_ASSISTED_LENGTH) return undefined;
  // A repeat count is a word, but no argument.
  const words = wordsOf(line).slice(-args.length);
  const error = isError(reply) ? reply.text : '';
  if (words.length !== args.length) return undefined;
  const attempt = { words, args, command: CATALOG.resolve(args), error };
  for (const rule of error.startsWith('ERR unknown command') ? [hiddenCharacter, ...UNKNOWN_COMMAND_RULES] : RULES) {
    const hint = rule(attempt);
    if (hint !== undefined) return hint;
  }
  return undefined;
}

/** One line about a line that redis-cli answers with `Invalid argument(s)`. */
export function hintForBadQuotes(line: string, inTransaction: boolean): Localized {
  const start = line.trimStart().slice(0, MAX_ASSISTED_LENGTH);
  const { en, ko } = quotingHint(start, wordsOf(start));
  if (!inTransaction) return { en, ko };
  return {
    en: `Nothing was sent, so EXEC would run the transaction without this line. ${en}`,
    ko: `이 줄은 전송되지 않았으므로 EXEC는 나머지 명령만 실행합니다. ${ko}`,
  };
}
