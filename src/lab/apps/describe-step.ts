import { resolveCommand } from '../../catalog/commands.ts';
import { keysOf } from '../../catalog/keys.ts';
import type { Bytes } from '../../resp/bytes.ts';
import { displayText } from '../views/display.ts';
import { type Reading, readingOf } from '../views/probe.ts';
import type { Step } from './step.ts';

/** A step in words, for a diagram or a terminal. */
export interface StepDescription {
  readonly text: string;
  /** Absent if it never came. */
  readonly result: Reading | undefined;
  /** Redis keys, or for a query, its table. */
  readonly subjects: readonly string[];
  readonly writes: boolean;
}

const MAX_WORD_CHARACTERS = 48;
const MAX_WORDS = 10;

function word(bytes: Bytes): string {
  const text = displayText(bytes).trim().replace(/\s+/g, ' ');
  const cut = text.length > MAX_WORD_CHARACTERS ? `${text.slice(0, MAX_WORD_CHARACTERS)}…` : text;
  return cut === '' || cut.includes(' ') ? `'${cut}'` : cut;
}

export function describeStep(step: Step): StepDescription {
  if (step.target === 'database') {
    const { query, answer } = step;
    const params = [...query.params];
    const text = query.sql
      .trim()
      .replace(/\s+/g, ' ')
      .replace(/\?/g, () => JSON.stringify(params.shift() ?? null));
    const value =
      answer &&
      ('error' in answer ? answer.error : answer.rows.slice(0, MAX_WORDS).map((row) => Object.values(row).map(String)));
    return {
      text: text.slice(0, 200),
      result: value === undefined ? undefined : { value, error: typeof value === 'string' },
      subjects: /\b(?:from|update|into)\s+(\w+)/i.exec(text)?.slice(1) ?? [],
      writes: !/^select\b/i.test(text),
    };
  }
  const { args, reply } = step;
  const command = resolveCommand(args);
  const words = [
    args[0]!.toUpperCase(),
    ...args.slice(1, MAX_WORDS).map(word),
    ...(args.length > MAX_WORDS ? ['…'] : []),
  ];
  return {
    text: words.join(' '),
    result: reply === undefined ? undefined : readingOf(reply),
    subjects: command ? keysOf(command, args).map(displayText) : [],
    writes: command !== undefined && (command.writes || /^(eval|evalsha|fcall)$/.test(command.name)),
  };
}
