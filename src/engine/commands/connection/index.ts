import { OK, type Reply, status } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { arityError, err } from '../../errors.ts';
import { rangedArgument } from '../../syntax/integers.ts';
import { loginHandlers } from './login.ts';
import { otherClientHandlers } from './other-clients.ts';
import { ownClientHandlers } from './own-client.ts';
import { trackingHandlers } from './tracking.ts';

const PONG = status('PONG');

function ping({ client, args }: Call): Reply {
  if (args.length > 2) throw arityError('ping');
  return client.onlyListens ? ['pong', args[1] ?? ''] : (args[1] ?? PONG);
}

function select({ server, client, args }: Call): Reply {
  const db = server.databases[rangedArgument(args[1]!, -(2 ** 31), 2 ** 31 - 1)];
  if (db === undefined) throw err('DB index is out of range');
  client.db = db;
  return OK;
}

function quit({ client }: Call): Reply {
  client.closeAfterReply();
  return OK;
}

function reset({ client }: Call): Reply {
  if (client.link !== undefined) throw err('can only reset normal client connections');
  client.reset();
  return status('RESET');
}

export const handlers: Handlers = {
  ping,
  select,
  quit,
  reset,
  echo: (call) => call.arg(1),
  ...loginHandlers,
  ...ownClientHandlers,
  ...otherClientHandlers,
  ...trackingHandlers,
};
