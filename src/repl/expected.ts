import { CATALOG, type Command } from '../catalog/commands.ts';
import type { Grammar } from '../catalog/grammar.ts';
import { describe, grammarOf } from './usage.ts';

/** What is left of a command's grammar after some of its arguments. */
export type Rest = readonly Grammar[];

type Token = Extract<Grammar, { kind: 'keyword' | 'value' }>;

interface Step {
  readonly token: Token;
  readonly rest: Rest;
}

const MAX_ARGUMENTS = 200;

/** The ways in which a call that starts with `args` may go on. Empty if it cannot. */
export function restsAfter(args: readonly string[]): Rest[] {
  const command = CATALOG.resolve(args);
  if (command === undefined || command.subcommands !== undefined || args.length > MAX_ARGUMENTS) return [];
  return args.slice(nameLength(command)).reduce(advance, [[grammarOf(command)]]);
}

export function nextTokens(args: readonly string[]): Token[] {
  return restsAfter(args).flatMap((rest) => stepsOf(rest).map(({ token }) => token));
}

export function isCompleteCall(args: readonly string[]): boolean {
  return restsAfter(args).some((rest) => rest.every(mayBeEmpty));
}

export function describeRest(rest: Rest): string {
  return describe({ kind: 'sequence', parts: rest });
}

function nameLength(command: Command): number {
  return command.container === undefined ? 1 : 2;
}

function advance(rests: Rest[], arg: string): Rest[] {
  const steps = rests.flatMap(stepsOf);
  const asKeyword = steps.filter(({ token }) => token.kind === 'keyword' && token.word === arg.toUpperCase());
  const taken = asKeyword.length > 0 ? asKeyword : steps.filter(({ token }) => token.kind === 'value');
  return [...new Map(taken.map(({ rest }) => [describeRest(rest), rest])).values()];
}

function stepsOf(rest: Rest): Step[] {
  const [head, ...tail] = rest;
  switch (head?.kind) {
    case undefined:
      return [];
    case 'keyword':
    case 'value':
      return [{ token: head, rest: tail }];
    case 'sequence':
      return stepsOf([...head.parts, ...tail]);
    case 'choice':
      return head.parts.flatMap((part) => stepsOf([part, ...tail]));
    case 'repeat':
      return stepsInto(head.inner, [{ kind: 'optional', inner: head }, ...tail]);
    case 'optional':
      return isOption(head) ? optionSteps(rest) : [...stepsInto(head.inner, tail), ...stepsOf(tail)];
  }
}

function stepsInto(grammar: Grammar, then: Rest): Step[] {
  return stepsOf([grammar]).map(({ token, rest }) => ({ token, rest: [...rest, ...then] }));
}

/** Redis takes neighbouring options in any order, so using one leaves the others open. */
function optionSteps(rest: Rest): Step[] {
  const firstOther = rest.findIndex((part) => !isOption(part));
  const options = rest.slice(0, firstOther < 0 ? rest.length : firstOther).filter(isOption);
  return [
    ...options.flatMap((option, index) => stepsInto(option.inner, rest.toSpliced(index, 1))),
    ...stepsOf(rest.slice(options.length)),
  ];
}

function isOption(grammar: Grammar): grammar is Grammar & { inner: Grammar } {
  return grammar.kind === 'optional' && stepsOf([grammar.inner]).every(({ token }) => token.kind === 'keyword');
}

function mayBeEmpty(grammar: Grammar): boolean {
  if (grammar.kind === 'sequence') return grammar.parts.every(mayBeEmpty);
  if (grammar.kind === 'choice') return grammar.parts.some(mayBeEmpty);
  return grammar.kind === 'optional';
}
