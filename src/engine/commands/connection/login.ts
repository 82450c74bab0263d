import type { Bytes } from '../../../resp/bytes.ts';
import { map, OK, type Reply } from '../../../resp/reply.ts';
import { Accounts } from '../../acl/accounts.ts';
import type { Call, Handlers } from '../../call.ts';
import { CommandError, err, excerpt, syntaxError } from '../../errors.ts';
import { REDIS_VERSION } from '../../server.ts';
import { integerArgument } from '../../syntax/integers.ts';
import { clientNameArgument } from './own-client.ts';

function auth(call: Call): Reply {
  const { server, args } = call;
  if (args.length > 3) throw syntaxError();
  const accounts = server.feature(Accounts);
  if (args.length === 2 && accounts.defaultUser.needsNoPassword) {
    throw err(
      'AUTH <password> called without any password configured for the default user. Are you sure your configuration is correct?',
    );
  }
  accounts.logIn(call, args.length === 2 ? 'default' : args[1]!, args.at(-1)!);
  return OK;
}

function readHelloOptions(call: Call): { login?: [user: Bytes, password: Bytes]; name?: Bytes } {
  const options = call.options(2);
  const read: ReturnType<typeof readHelloOptions> = {};
  while (options.remaining > 0) {
    if (options.remaining > 2 && options.accept('auth')) read.login = [options.value(), options.value()];
    else if (options.remaining > 1 && options.accept('setname')) read.name = clientNameArgument(options.value());
    else throw err(`Syntax error in HELLO option '${excerpt(options.value())}'`);
  }
  return read;
}

function hello(call: Call): Reply {
  const { server, client, args } = call;
  const protocol = integerArgument(
    args[1] ?? String(client.protocol),
    'Protocol version is not an integer or out of range',
  );
  if (protocol !== 2 && protocol !== 3) throw new CommandError('NOPROTO unsupported protocol version');
  const { login, name = client.name } = readHelloOptions(call);
  if (login !== undefined) server.feature(Accounts).logIn(call, ...login);
  if (!client.authenticated) {
    throw new CommandError(
      'NOAUTH HELLO must be called with the client already authenticated, otherwise the HELLO <proto> AUTH <user> <pass> option can be used to authenticate the client and select the RESP protocol version at the same time',
    );
  }
  client.name = name;
  client.protocol = protocol;
  const about = {
    server: 'redis',
    version: REDIS_VERSION,
    proto: protocol,
    id: client.id,
    mode: client.server.mode?.name ?? 'standalone',
    role: server.isReplica ? 'replica' : 'master',
    modules: [],
  };
  return map(Object.entries(about).flat());
}

export const loginHandlers: Handlers = { auth, hello };
