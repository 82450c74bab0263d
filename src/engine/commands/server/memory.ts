import { map, OK, type Reply, verbatim } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { memoryFigures, readableBytes } from '../../diagnostics/memory-figures.ts';
import { syntaxError } from '../../errors.ts';
import { keyBytes } from '../../keyspace/database.ts';
import { EMPTY_SERVER_BYTES } from '../../server.ts';
import { doubleReply } from '../../syntax/doubles.ts';
import { integerArgument } from '../../syntax/integers.ts';
import { memoryOf } from '../../values/value.ts';

const NEARLY_FULL = 0.9;
const FAR_BELOW_PEAK_PERCENT = 66;

/** The estimate is kept for the whole value, so `SAMPLES` changes nothing. */
function usage(call: Call): Reply {
  for (const options = call.options(3); options.remaining > 0; ) {
    if (!options.accept('samples') || integerArgument(options.value()) < 0) throw syntaxError();
  }
  const value = call.db.peek(call.arg(2));
  return value === undefined ? null : keyBytes(call.arg(2)) + memoryOf(value);
}

function stats({ server }: Call): Reply {
  const figures = memoryFigures(server);
  const fields = {
    'peak.allocated': figures.peakBytes,
    'total.allocated': figures.usedBytes,
    'startup.allocated': EMPTY_SERVER_BYTES,
    'overhead.total': figures.overheadBytes,
    'keys.count': figures.keyCount,
    'keys.bytes-per-key': Math.floor(server.dataBytes / Math.max(figures.keyCount, 1)),
    'dataset.bytes': figures.datasetBytes,
    'dataset.percentage': doubleReply(figures.datasetPercent),
    'peak.percentage': doubleReply(figures.peakPercent),
  };
  return map(Object.entries(fields).flat());
}

function doctor({ server }: Call): Reply {
  const { usedBytes, peakBytes, peakPercent, keyCount } = memoryFigures(server);
  const { maxmemory } = server.settings;
  const lines = [`By Keydojo's estimate this server uses ${readableBytes(usedBytes)}. Keys: ${keyCount}.`];
  if (maxmemory > 0 && usedBytes > maxmemory * NEARLY_FULL) {
    lines.push(`That is near or over maxmemory, which is ${readableBytes(maxmemory)}.`);
  }
  if (peakPercent < FAR_BELOW_PEAK_PERCENT) {
    lines.push(`It once used ${readableBytes(peakBytes)}. A real Redis may keep memory from such a peak for a while.`);
  }
  return verbatim(`${lines.join('\n')}\nFragmentation and client buffers are not part of the estimate.\n`);
}

export const memoryHandlers: Handlers = {
  'memory|usage': usage,
  'memory|stats': stats,
  'memory|doctor': doctor,
  'memory|purge': () => OK,
};
