import { asciiLower } from '../../../catalog/commands.ts';
import { OK, type Reply, verbatim } from '../../../resp/reply.ts';
import { type Call, type Handlers, NO_REPLY } from '../../call.ts';
import { INFO_SECTIONS } from '../../diagnostics/info-sections.ts';
import { Monitors, preciseTime } from '../../diagnostics/monitors.ts';
import { err } from '../../errors.ts';
import { REDIS_VERSION } from '../../server.ts';
import { integerArgument } from '../../syntax/integers.ts';
import { latencyHandlers } from './latency.ts';
import { memoryHandlers } from './memory.ts';

const ONLY_ON_REQUEST = ['commandstats', 'latencystats'];

const KEY_DRAWING = ['  .--.', ' /    \\_____________', ' \\    /       | | |', "  '--'"].join('\n');

function info({ server, args }: Call): Reply {
  const asked = new Set(args.length > 1 ? args.slice(1).map(asciiLower) : ['default']);
  const isWanted = (name: string): boolean =>
    asked.has(name) ||
    asked.has('all') ||
    asked.has('everything') ||
    (asked.has('default') && !ONLY_ON_REQUEST.includes(name));
  const sections = Object.entries(INFO_SECTIONS)
    .filter(([title]) => isWanted(title.toLowerCase()))
    .map(([title, fields]) => {
      const lines = Object.entries(fields(server)).map(([name, value]) => `${name}:${value}\r\n`);
      return `# ${title}\r\n${lines.join('')}`;
    });
  return verbatim(sections.join('\r\n'));
}

function monitor({ server, client, nested }: Call): Reply {
  if (nested) throw err("MONITOR isn't allowed for DENY BLOCKING client");
  if (client.monitoring) return NO_REPLY;
  server.feature(Monitors).add(client);
  return OK;
}

function lolwut(call: Call): Reply {
  const options = call.options(1);
  if (options.remaining >= 2 && options.accept('version')) integerArgument(options.value());
  return verbatim(`${KEY_DRAWING}\n\nKeydojo, simulating Redis ver. ${REDIS_VERSION}\n`);
}

export const handlers: Handlers = {
  info,
  monitor,
  lolwut,
  time: ({ server }) => preciseTime(server).map(String),
  lastsave: ({ server }) => Math.floor(server.saving.lastSaveMs / 1000),
  'module|list': () => [],
  ...latencyHandlers,
  ...memoryHandlers,
};
