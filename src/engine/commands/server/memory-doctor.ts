import { type Reply, verbatim } from '../../../resp/reply.ts';
import type { Call } from '../../call.ts';
import { type Excess, memoryFigures, readableBytes } from '../../diagnostics/memory-figures.ts';
import type { Server } from '../../server.ts';

// The thresholds are Redis's. The words are ours.
const MIN_USED_BYTES = 5 * 1024 * 1024;
const MIN_EXCESS_BYTES = 10 * 1024 * 1024;
const MAX_PEAK_RATIO = 1.5;
const MAX_CLIENT_BYTES = 200 * 1024;

const exceeds = ({ ratio, bytes }: Excess, maxRatio: number): boolean => ratio > maxRatio && bytes > MIN_EXCESS_BYTES;

function findings(server: Server): string[] {
  const { usedBytes, fragmentation, allocatorFragmentation, allocatorResidence } = memoryFigures(server);
  const { peakBytes, clientBytes } = server.memory;
  return [
    peakBytes > usedBytes * MAX_PEAK_RATIO &&
      `Peak memory: the server once used ${readableBytes(peakBytes)}. The allocator may not be able to give that back, so a high fragmentation ratio is to be expected. New data will reuse the space.`,
    exceeds(fragmentation, 1.4) &&
      `High total RSS: the process takes ${fragmentation.ratio.toFixed(2)} times used_memory. maxmemory does not limit the difference.`,
    exceeds(allocatorFragmentation, 1.1) &&
      `High allocator fragmentation: ${readableBytes(allocatorFragmentation.bytes)} lies in holes between live data. Try activedefrag.`,
    exceeds(allocatorResidence, 1.1) &&
      `High allocator RSS overhead: the allocator holds ${readableBytes(allocatorResidence.bytes)} that it is not using. Wait, or try MEMORY PURGE.`,
    clientBytes > server.clients.size * MAX_CLIENT_BYTES &&
      `Big client buffers: clients hold ${readableBytes(clientBytes)}, which counts against maxmemory. CLIENT LIST shows which.`,
  ].filter((finding) => finding !== false);
}

export function doctor({ server }: Call): Reply {
  const found = findings(server);
  const { usedBytes } = server.memory;
  const opening = `By Keydojo's model this server uses ${readableBytes(usedBytes)}.`;
  if (usedBytes < MIN_USED_BYTES) return verbatim(`${opening} That is too little for a diagnosis.\n`);
  if (found.length === 0) return verbatim(`${opening} No memory problem shows.\n`);
  return verbatim(`${[opening, ...found.map((finding) => ` * ${finding}`)].join('\n\n')}\n`);
}
