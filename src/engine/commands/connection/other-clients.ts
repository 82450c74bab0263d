import { asciiLower } from '../../../catalog/commands.ts';
import type { Bytes } from '../../../resp/bytes.ts';
import { errorReply, OK, type Reply, verbatim } from '../../../resp/reply.ts';
import { Accounts } from '../../acl/accounts.ts';
import type { Call, Handlers } from '../../call.ts';
import type { Client } from '../../client.ts';
import { describeClient, localAddressOf, secondsSince } from '../../clients/describe.ts';
import { dismiss } from '../../clients/dismiss.ts';
import { ClientPause } from '../../clients/pause.ts';
import { err, excerpt, subcommandError, syntaxError } from '../../errors.ts';
import { INT64_MAX, integerArgument, rangedArgument } from '../../syntax/integers.ts';
import { millisecondsTimeout } from '../../syntax/timeouts.ts';
import { switchArgument } from './own-client.ts';

type Filter = (client: Client) => boolean;

const UNBLOCKED = errorReply('UNBLOCKED client unblocked via CLIENT UNBLOCK');

function typeFilter(text: Bytes): Filter {
  const type = asciiLower(text);
  if (!/^(normal|pubsub|master|replica|slave)$/.test(type)) throw err(`Unknown client type '${excerpt(text)}'`);
  return (client) => client.kind === (type === 'slave' ? 'replica' : type);
}

function listed({ server, args }: Call): Client[] {
  const all = [...server.clients.values()];
  if (args.length === 2) return all;
  const option = asciiLower(args[2]!);
  if (option === 'type' && args.length === 4) return all.filter(typeFilter(args[3]!));
  if (option !== 'id' || args.length === 3) throw syntaxError();
  return args.slice(3).flatMap((id) => server.clients.get(integerArgument(id, 'Invalid client ID')) ?? []);
}

function list(call: Call): Reply {
  const lines = listed(call).map((client) => `${describeClient(client, client === call.client ? call.args : [])}\n`);
  call.work += lines.length;
  return verbatim(lines.join(''));
}

function killFilter({ server, client: killer }: Call, option: string, value: Bytes): Filter {
  switch (option) {
    case 'id': {
      const id = rangedArgument(value, 1, INT64_MAX, 'client-id should be greater than 0');
      return (client) => client.id === id;
    }
    case 'maxage': {
      const seconds = integerArgument(value, 'maxage is not an integer or out of range');
      if (seconds <= 0) throw err('maxage should be greater than 0');
      return (client) => secondsSince(client, client.connectedMs) >= seconds;
    }
    case 'type':
      return typeFilter(value);
    case 'addr':
      return (client) => client.address === value;
    case 'laddr':
      return (client) => localAddressOf(client) === value;
    case 'user':
      if (!server.feature(Accounts).users.has(value)) throw err(`No such user '${excerpt(value)}'`);
      return (client) => client.userName === value;
    case 'skipme':
      return switchArgument(value, 'yes', 'no') ? (client) => client !== killer : () => true;
    default:
      throw syntaxError();
  }
}

function kill(call: Call): Reply {
  const clients = [...call.server.clients.values()];
  if (call.args.length === 3) {
    const victim = clients.find(killFilter(call, 'addr', call.arg(2)));
    if (victim === undefined) throw err('No such client');
    dismiss(victim);
    return OK;
  }
  const filters = new Map([['skipme', killFilter(call, 'skipme', 'yes')]]);
  for (const options = call.options(2); options.remaining > 0; ) {
    const option = options.keyword();
    filters.set(option, killFilter(call, option, options.value()));
  }
  const victims = [...filters.values()].reduce((left, filter) => left.filter(filter), clients);
  for (const victim of victims) dismiss(victim);
  return victims.length;
}

function unblock({ server, args }: Call): Reply {
  if (args.length > 4) throw subcommandError(args);
  const reason = asciiLower(args[3] ?? 'timeout');
  if (reason !== 'timeout' && reason !== 'error') throw err('CLIENT UNBLOCK reason should be TIMEOUT or ERROR');
  const client = server.clients.get(integerArgument(args[2]!));
  if (client?.blocked === undefined || client.blocked.call.backgroundUs > 0) return 0;
  server.blocking.interrupt(client, reason === 'error' ? UNBLOCKED : client.blocked.wait.timeoutReply);
  return 1;
}

function pause({ server, args }: Call): Reply {
  if (args.length > 4) throw subcommandError(args);
  const mode = asciiLower(args[3] ?? 'all');
  if (mode !== 'all' && mode !== 'write') throw err('CLIENT PAUSE mode must be WRITE or ALL');
  server.feature(ClientPause).begin(millisecondsTimeout(args[2]!, server.nowMs), mode === 'write');
  return OK;
}

function unpause({ server }: Call): Reply {
  server.feature(ClientPause).end();
  return OK;
}

export const otherClientHandlers: Handlers = {
  'client|list': list,
  'client|kill': kill,
  'client|unblock': unblock,
  'client|pause': pause,
  'client|unpause': unpause,
};
