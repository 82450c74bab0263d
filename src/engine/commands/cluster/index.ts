import { ALL_COMMANDS } from '../../../catalog/commands.ts';
import type { Handlers } from '../../call.ts';
import { err } from '../../errors.ts';

function refuse(): never {
  throw err('This instance has cluster support disabled');
}

/** A standalone Redis gives one answer to all of them. */
export const handlers: Handlers = Object.fromEntries(
  ALL_COMMANDS.filter(({ group }) => group === 'cluster').map(({ name }) => [name, refuse]),
);
