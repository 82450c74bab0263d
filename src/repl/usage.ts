import type { Command } from '../catalog/commands.ts';
import { type Grammar, parseGrammar } from '../catalog/grammar.ts';

/** `CONFIG SET`, as people type it. */
export function displayName(command: Command): string {
  return command.name.replace('|', ' ').toUpperCase();
}

export function grammarOf(command: Command): Grammar {
  return parseGrammar(command.record.syntax ?? '');
}

/** `DEL key [key ...]`. */
export function usageOf(command: Command): string {
  const rest = command.subcommands ? 'subcommand' : describe(grammarOf(command));
  return `${displayName(command)} ${rest}`.trimEnd();
}

/** A grammar in the notation of Redis's manual. */
export function describe(grammar: Grammar): string {
  switch (grammar.kind) {
    case 'keyword':
      return grammar.word || '""';
    case 'value':
      return grammar.name;
    case 'sequence':
      return grammar.parts.map(describe).filter(Boolean).join(' ');
    case 'choice':
      return grammar.parts.some((part) => part.kind === 'sequence') ? `(${choices(grammar)})` : choices(grammar);
    case 'optional':
      return `[${grammar.inner.kind === 'repeat' ? `${choices(grammar.inner.inner)} ...` : choices(grammar.inner)}]`;
    case 'repeat':
      return `${describe(grammar.inner)} [${choices(grammar.inner)} ...]`;
  }
}

function choices(grammar: Grammar): string {
  return grammar.kind === 'choice' ? grammar.parts.map(describe).join('|') : describe(grammar);
}
