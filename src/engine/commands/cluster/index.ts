import { ALL_COMMANDS } from '../../../catalog/commands.ts';
import type { Handlers } from '../../call.ts';
import { err } from '../../errors.ts';
import { handlers as helpHandlers } from '../server/help.ts';

function refuse(): never {
  throw err('This instance has cluster support disabled');
}

/** A standalone Redis gives one answer to all of them. A cluster node has handlers of its own for all but `HELP`. */
export const handlers: Handlers = {
  ...Object.fromEntries(ALL_COMMANDS.filter(({ group }) => group === 'cluster').map(({ name }) => [name, refuse])),
  'cluster|help': (call) => (call.server.mode?.name === 'cluster' ? helpHandlers['cluster|help']!(call) : refuse()),
};
