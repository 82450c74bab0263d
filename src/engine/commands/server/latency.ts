import { ALL_COMMANDS, type Command, findByFullName } from '../../../catalog/commands.ts';
import { map, OK, type Reply, verbatim } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { type LatencyHistory, LatencyMonitor } from '../../diagnostics/latency-monitor.ts';
import { err, excerpt, subcommandError } from '../../errors.ts';
import type { CommandStats } from '../../stats.ts';
import { INT64_MAX, rangedArgument } from '../../syntax/integers.ts';

const GRAPH_WIDTH = 50;

const eventsOf = ({ server }: Call): Map<string, LatencyHistory> => server.feature(LatencyMonitor).events;

function slowLogGet({ server, args }: Call): Reply {
  if (args.length > 3) throw subcommandError(args);
  const count = rangedArgument(args[2] ?? '10', -1, INT64_MAX, 'count should be greater than or equal to -1');
  return server.slowLog.entries
    .toReversed()
    .slice(0, count < 0 ? undefined : count)
    .map((each) => [each.id, Math.floor(each.atMs / 1000), each.durationUs, each.args, each.address, each.clientName]);
}

function slowLogReset({ server }: Call): Reply {
  server.slowLog.entries.length = 0;
  return OK;
}

function latest(call: Call): Reply {
  return Array.from(eventsOf(call), ([event, { samples, worstMs }]) => {
    const { second, latencyMs } = samples.at(-1)!;
    return [event, second, latencyMs, worstMs];
  });
}

function history(call: Call): Reply {
  return (eventsOf(call).get(call.arg(2))?.samples ?? []).map(({ second, latencyMs }) => [second, latencyMs]);
}

function reset(call: Call): Reply {
  const events = eventsOf(call);
  const names = call.args.length > 2 ? call.args.slice(2) : [...events.keys()];
  return names.filter((name) => events.delete(name)).length;
}

function summarize(event: string, { samples, worstMs }: LatencyHistory): string {
  const latencies = samples.map(({ latencyMs }) => latencyMs);
  return `${event} - high ${Math.max(...latencies)} ms, low ${Math.min(...latencies)} ms (all time high ${worstMs} ms)`;
}

function graph(call: Call): Reply {
  const found = eventsOf(call).get(call.arg(2));
  if (found === undefined) throw err(`No samples available for event '${excerpt(call.arg(2))}'`);
  const bars = found.samples.map(({ second, latencyMs }) => {
    const age = String(Math.floor(call.server.nowMs / 1000) - second).padStart(6);
    return `${age}s ago ${'#'.repeat(Math.ceil((GRAPH_WIDTH * latencyMs) / found.worstMs))} ${latencyMs} ms\n`;
  });
  return verbatim(`${summarize(call.arg(2), found)}\n${bars.join('')}`);
}

function doctor(call: Call): Reply {
  const lines = Array.from(eventsOf(call), ([event, found]) => `${summarize(event, found)}\n`);
  if (lines.length > 0) return verbatim(`${lines.join('')}SLOWLOG GET names the slow commands. Times are modelled.\n`);
  return verbatim(
    call.server.settings['latency-monitor-threshold'] > 0
      ? 'Nothing has reached latency-monitor-threshold.\n'
      : 'Latency monitoring is off. Turn it on with CONFIG SET latency-monitor-threshold <milliseconds>.\n',
  );
}

/** Running totals of calls, up to each power of two of microseconds. */
function describeDurations(stats: CommandStats | undefined): Reply | undefined {
  const totals = new Map<number, number>();
  for (const { durationUs, countUpToHere } of stats?.histogram() ?? []) {
    totals.set(2 ** (32 - Math.clz32(Math.max(durationUs - 1, 0))), countUpToHere);
  }
  const flat = [...totals].flat();
  return flat.length === 0 ? undefined : map(['calls', flat.at(-1)!, 'histogram_usec', map(flat)]);
}

function histogram({ server, args }: Call): Reply {
  const withSubcommands = (command: Command | undefined): Command[] =>
    command === undefined ? [] : [command, ...(command.subcommands?.values() ?? [])];
  const commands = args.length > 2 ? args.slice(2).map(findByFullName).flatMap(withSubcommands) : ALL_COMMANDS;
  return map(
    commands.flatMap(({ name, id }) => {
      const durations = describeDurations(server.stats.commands[id]);
      return durations === undefined ? [] : [name, durations];
    }),
  );
}

export const latencyHandlers: Handlers = {
  'slowlog|get': slowLogGet,
  'slowlog|len': ({ server }) => server.slowLog.entries.length,
  'slowlog|reset': slowLogReset,
  'latency|latest': latest,
  'latency|history': history,
  'latency|reset': reset,
  'latency|graph': graph,
  'latency|doctor': doctor,
  'latency|histogram': histogram,
};
