import { asciiLower } from '../../catalog/commands.ts';
import { type Aggregate, map, type Reply, type Verbatim, verbatim } from '../../resp/reply.ts';
import { Call, type Handler, NO_REPLY } from '../call.ts';
import { err } from '../errors.ts';
import { exit, shutdownOptions } from '../persistence/shutdown.ts';
import type { SentinelMode } from '../roles.ts';
import { sentinelOf } from './arguments.ts';
import { factsOf, infoSection } from './describe.ts';
import { HELLO_CHANNEL, hearHello } from './hello.ts';
import type { Sentinel } from './sentinel.ts';

const SHARED_SECTIONS = ['server', 'clients', 'stats', 'cpu'];
const EVERY_SECTION = ['default', 'all', 'everything'];

function info(call: Call, standalone: Handler): Reply {
  const asked = call.args.slice(1).map(asciiLower);
  const wantsAll = asked.length === 0 || asked.some((name) => EVERY_SECTION.includes(name));
  const names = SHARED_SECTIONS.filter((name) => wantsAll || asked.includes(name));
  const shared = (): Verbatim => standalone(new Call(call.client, call.command, ['info', ...names], false)) as Verbatim;
  const own = wantsAll || asked.includes('sentinel') ? [infoSection(sentinelOf(call))] : [];
  return verbatim([...(names.length > 0 ? [shared().text] : []), ...own].join('\r\n'));
}

function helloWithoutRole(call: Call, standalone: Handler): Reply {
  const { items } = standalone(call) as Aggregate;
  const at = items.indexOf('role');
  return map([...items.slice(0, at), ...items.slice(at + 2)]);
}

function publish(call: Call): Reply {
  if (call.arg(1) !== HELLO_CHANNEL) throw err('Only HELLO messages are accepted by Sentinel instances.');
  hearHello(sentinelOf(call), call.arg(2));
  return 1;
}

/** It takes a server's options, but has no data to save. */
function shutdown(call: Call): Reply {
  if (shutdownOptions(call).has('abort')) throw err('No shutdown in progress.');
  const { log } = sentinelOf(call);
  log.notice('User requested shutdown...');
  log.warn('Sentinel is now ready to exit, bye bye...');
  exit(call.server);
  return NO_REPLY;
}

const ITS_OWN_WAY: Readonly<Record<string, (call: Call, standalone: Handler) => Reply>> = {
  info,
  publish,
  shutdown,
  hello: helloWithoutRole,
  role: (call) => ['sentinel', [...sentinelOf(call).groups.keys()]],
};

export function sentinelMode(sentinel: Sentinel): SentinelMode {
  return {
    name: 'sentinel',
    get facts() {
      return factsOf(sentinel);
    },
    handlerFor({ name }, standalone) {
      const own = ITS_OWN_WAY[name];
      return own === undefined ? standalone : (call) => own(call, standalone);
    },
  };
}
