import { ALL_COMMANDS } from '../../catalog/commands.ts';
import type { Server } from '../server.ts';
import type { CommandStats } from '../stats.ts';
import type { Fields } from './info-keyspace.ts';

function perCommand({ stats }: Server, prefix: string, describe: (stats: CommandStats) => string): Fields {
  const entries = stats.commands.flatMap((each, id) => [[prefix + ALL_COMMANDS[id]!.name, describe(each)]]);
  return Object.fromEntries(entries.filter(([, text]) => text !== ''));
}

export function commandStats(server: Server): Fields {
  return perCommand(server, 'cmdstat_', ({ calls, microseconds, rejected, failed }) => {
    const each = (calls === 0 ? 0 : microseconds / calls).toFixed(2);
    return `calls=${calls},usec=${Math.round(microseconds)},usec_per_call=${each},rejected_calls=${rejected},failed_calls=${failed}`;
  });
}

export function errorStats({ stats }: Server): Fields {
  const codes = [...stats.errors.keys()].sort();
  return Object.fromEntries(
    codes.map((code) => [`errorstat_${code.replace(/[#:\r\n]/g, '_')}`, `count=${stats.errors.get(code)}`]),
  );
}

export function latencyStats(server: Server): Fields {
  const wanted = server.settings['latency-tracking-info-percentiles'].split(' ').filter(Boolean);
  if (!server.settings['latency-tracking']) return {};
  return perCommand(server, 'latency_percentiles_usec_', (stats) => {
    const histogram = stats.histogram();
    if (histogram.length === 0) return '';
    const total = histogram.at(-1)!.countUpToHere;
    return wanted
      .map((percent) => {
        const { durationUs } = histogram.find(({ countUpToHere }) => countUpToHere * 100 >= total * Number(percent))!;
        return `p${percent}=${durationUs.toFixed(3)}`;
      })
      .join(',');
  });
}
