import { ALL_COMMANDS, type Command } from '../../../catalog/commands.ts';
import { SUMMARIES } from '../../../catalog/summaries.ts';
import { bytesFromText } from '../../../resp/bytes.ts';
import { type Reply, status } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';

const VALUE_TYPE = /:(key|int|float|time|pattern)\b/g;

function describe(word: string, { name, record }: Command): string[] {
  const usage = `${word.toUpperCase()} ${record.syntax?.replace(VALUE_TYPE, '') ?? ''}`;
  return [usage.trimEnd(), `    ${SUMMARIES[name]!.en}`];
}

function help({ command }: Call): Reply {
  const { name, subcommands } = command.container!;
  const lines = [...subcommands!].flatMap(([word, sub]) => (sub === command ? [] : describe(word, sub)));
  return [
    `${name.toUpperCase()} <subcommand> [<arg> [value] [opt] ...]. Subcommands are:`,
    ...lines,
    ...describe('help', command),
  ].map((line) => status(bytesFromText(line)));
}

export const handlers: Handlers = Object.fromEntries(
  ALL_COMMANDS.filter(({ name }) => name.endsWith('|help')).map(({ name }) => [name, help]),
);
