import type { Command, CommandSet } from '../../../catalog/commands.ts';
import { type Grammar, parseGrammar, type ValueType } from '../../../catalog/grammar.ts';
import { SUMMARIES } from '../../../catalog/summaries.ts';
import { bytesFromText } from '../../../resp/bytes.ts';
import { map, type Reply } from '../../../resp/reply.ts';
import { flagSet } from './command-info.ts';

/** An argument as `COMMAND DOCS` sees it: a keyword belongs to what follows it. */
interface Argument {
  readonly name: string;
  readonly type: string;
  readonly token?: string;
  readonly optional?: boolean;
  readonly multiple?: boolean;
  /** Each repetition has the keyword again. */
  readonly multiple_token?: boolean;
  readonly parts?: readonly Argument[];
}

const TYPE_NAMES: Record<ValueType, string> = {
  string: 'string',
  key: 'key',
  int: 'integer',
  float: 'double',
  time: 'unix-time',
  pattern: 'pattern',
};

const group = (type: string, parts: readonly Argument[]): Argument => ({
  name: parts.map(({ name }) => name).join('-'),
  type,
  parts,
});

function toArgument(grammar: Grammar): Argument {
  switch (grammar.kind) {
    case 'keyword':
      return { name: grammar.word.toLowerCase() || 'empty-string', type: 'pure-token', token: grammar.word || '""' };
    case 'value':
      return { name: grammar.name, type: TYPE_NAMES[grammar.type] };
    case 'optional':
      return { ...toArgument(grammar.inner), optional: true };
    case 'repeat': {
      const inner = toArgument(grammar.inner);
      return { ...inner, multiple: true, multiple_token: inner.token !== undefined };
    }
    case 'choice':
      return group('oneof', grammar.parts.map(toArgument));
    case 'sequence': {
      const parts = toArguments(grammar.parts);
      return parts.length === 1 ? parts[0]! : group('block', parts);
    }
  }
}

function toArguments(grammars: readonly Grammar[]): Argument[] {
  const joined: Argument[] = [];
  for (const argument of grammars.map(toArgument)) {
    const before = joined.at(-1);
    const takesKeyword = before?.type === 'pure-token' && !before.optional && !argument.token && !argument.optional;
    if (takesKeyword) joined[joined.length - 1] = { ...argument, token: before.token };
    else joined.push(argument);
  }
  return joined;
}

function presentFields(fields: Record<string, Reply | undefined>): Reply {
  return map(Object.entries(fields).flatMap(([name, value]) => (value === undefined ? [] : [name, value])));
}

function describe(argument: Argument): Reply {
  const { name, type, token, parts } = argument;
  const flags = (['optional', 'multiple', 'multiple_token'] as const).filter((flag) => argument[flag]).join(' ');
  return presentFields({
    name,
    type,
    display_text: parts ? undefined : name,
    token,
    flags: flags ? flagSet(flags) : undefined,
    arguments: parts?.map(describe),
  });
}

/** One entry of `COMMAND DOCS`. */
export function docsOf(command: Command, known: CommandSet): Reply {
  const { name, group, record, subcommands } = command;
  const grammar = parseGrammar(record.syntax ?? '');
  const parts = toArguments(grammar.kind === 'sequence' ? grammar.parts : [grammar]);
  const flags = `${record.deprecatedSince ? 'deprecated' : ''} ${record.internal ? 'syscmd' : ''}`.trim();
  return presentFields({
    summary: bytesFromText(SUMMARIES[name]!.en),
    since: record.since,
    group,
    complexity: record.cost,
    doc_flags: flags ? flagSet(flags) : undefined,
    deprecated_since: record.deprecatedSince,
    arguments: parts.length > 0 ? parts.map(describe) : undefined,
    subcommands: subcommands && map(known.subcommandsOf(command).flatMap((sub) => [sub.name, docsOf(sub, known)])),
  });
}
