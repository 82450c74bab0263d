import { map, OK, type Reply, status } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { arityError, CommandError, err } from '../../errors.ts';
import { REDIS_VERSION } from '../../server.ts';
import { integerArgument, rangedArgument } from '../../syntax/integers.ts';

const PONG = status('PONG');

function ping(call: Call): Reply {
  if (call.args.length > 2) throw arityError('ping');
  return call.args[1] ?? PONG;
}

function select({ server, client, args }: Call): Reply {
  const db = server.databases[rangedArgument(args[1]!, -(2 ** 31), 2 ** 31 - 1)];
  if (db === undefined) throw err('DB index is out of range');
  client.db = db;
  return OK;
}

function hello({ client, args }: Call): Reply {
  const protocol = integerArgument(
    args[1] ?? String(client.protocol),
    'Protocol version is not an integer or out of range',
  );
  if (protocol !== 2 && protocol !== 3) throw new CommandError('NOPROTO unsupported protocol version');
  client.protocol = protocol;
  const about = {
    server: 'redis',
    version: REDIS_VERSION,
    proto: protocol,
    id: client.id,
    mode: 'standalone',
    role: 'master',
    modules: [],
  };
  return map(Object.entries(about).flat());
}

export const handlers: Handlers = { ping, select, hello, echo: (call) => call.arg(1) };
