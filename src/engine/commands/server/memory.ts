import { map, OK, type Reply, verbatim } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { type Excess, keyOverheadBytes, memoryFigures } from '../../diagnostics/memory-figures.ts';
import { syntaxError } from '../../errors.ts';
import type { Database } from '../../keyspace/database.ts';
import { expiryTableBytes } from '../../keyspace/footprints.ts';
import { ENTRY_BYTES, OBJECT_BYTES, stringBytes } from '../../memory/layout.ts';
import { MEASURED } from '../../memory/measured.ts';
import { doubleReply } from '../../syntax/doubles.ts';
import { integerArgument } from '../../syntax/integers.ts';
import { piecesOf } from '../../time/costs.ts';
import { memoryOf } from '../../values/value.ts';
import { doctor } from './memory-doctor.ts';

const DEFAULT_SAMPLES = 5;

function usage(call: Call): Reply {
  let samples = DEFAULT_SAMPLES;
  for (const options = call.options(3); options.remaining > 0; ) {
    if (!options.accept('samples')) throw syntaxError();
    samples = integerArgument(options.value());
    if (samples < 0) throw syntaxError();
  }
  const key = call.arg(2);
  const value = call.db.peek(key);
  if (value === undefined) return null;
  const keyBytes = ENTRY_BYTES + stringBytes(key.length);
  if (typeof value === 'string') return keyBytes + memoryOf(value);
  call.work += Math.min(piecesOf(value), samples || Number.POSITIVE_INFINITY);
  return keyBytes + OBJECT_BYTES + value.reportedBytes(samples);
}

function databaseStats({ index, table }: Database): [string, Reply] {
  const fields = [
    'overhead.hashtable.main',
    keyOverheadBytes(table),
    'overhead.hashtable.expires',
    expiryTableBytes(table),
  ];
  return [`db.${index}`, map(fields)];
}

const excess = (name: string, { ratio, bytes }: Excess, ratioName = `${name}.ratio`): Record<string, Reply> => ({
  [ratioName]: doubleReply(ratio),
  [`${name}.bytes`]: bytes,
});

function stats({ server }: Call): Reply {
  const figures = memoryFigures(server);
  const { memory, databases, scripts } = server;
  const { usedBytes, keyCount } = figures;
  const fields = {
    'peak.allocated': memory.peakBytes,
    'total.allocated': usedBytes,
    'startup.allocated': MEASURED.startupBytes,
    'replication.backlog': memory.backlogBytes,
    'clients.slaves': memory.replicaBytes,
    'clients.normal': memory.clientBytes,
    'cluster.links': 0,
    'aof.buffer': 0,
    'script.VMs': (scripts?.scriptHeapBytes ?? 0) + (scripts?.functionHeapBytes ?? 0),
    ...Object.fromEntries(databases.filter(({ table }) => table.size > 0).map(databaseStats)),
    'overhead.total': figures.overheadBytes,
    'keys.count': keyCount,
    'keys.bytes-per-key': keyCount === 0 ? 0 : Math.floor(figures.datasetBytes / keyCount),
    'dataset.bytes': figures.datasetBytes,
    'dataset.percentage': doubleReply(figures.datasetPercent),
    'peak.percentage': doubleReply(figures.peakPercent),
    'allocator.allocated': usedBytes,
    'allocator.active': memory.activeBytes,
    'allocator.resident': memory.allocatorBytes,
    'allocator.muzzy': 0,
    ...excess('allocator-fragmentation', figures.allocatorFragmentation),
    ...excess('allocator-rss', figures.allocatorResidence),
    ...excess('rss-overhead', figures.processOverhead),
    ...excess('fragmentation', figures.fragmentation, 'fragmentation'),
  };
  return map(Object.entries(fields).flat());
}

function allocatorStats({ server: { memory } }: Call): Reply {
  const lines = [
    "Keydojo's model of jemalloc. Redis prints the allocator's own report here, which is far longer.",
    `Allocated: ${memory.usedBytes}, active: ${memory.activeBytes}, resident: ${memory.allocatorBytes}`,
  ];
  return verbatim(`${lines.join('\n')}\n`);
}

function purge({ server }: Call): Reply {
  server.memory.purge();
  return OK;
}

export const memoryHandlers: Handlers = {
  'memory|usage': usage,
  'memory|stats': stats,
  'memory|doctor': doctor,
  'memory|malloc-stats': allocatorStats,
  'memory|purge': purge,
};
