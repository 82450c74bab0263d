import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import net from 'node:net';

export const BUS_OFFSET = 10_000;
/** Eight for nodes, one for a relay, and the last as the lock. */
export const BLOCK_SIZE = 10;
// With their bus ports these lie below the ports that the system hands out by itself, and above every slot number.
const FIRST_BLOCK = 18_000;
const BLOCKS = 200;

export interface PortBlock {
  readonly first: number;
  release(): void;
}

/**
 * Consecutive free loopback ports. The block stays locked against other tests while its nodes are dead,
 * so that the survivors, which keep dialling them, never reach a stranger.
 */
export async function reservePorts(): Promise<PortBlock> {
  for (let attempt = 0; attempt < BLOCKS; attempt++) {
    const first = FIRST_BLOCK + randomInt(BLOCKS) * BLOCK_SIZE;
    const lock = await listen(first + BLOCK_SIZE - 1);
    if (lock === undefined) continue;
    const ports = Array.from({ length: BLOCK_SIZE - 1 }, (_, index) => first + index);
    const free = await Promise.all(ports.flatMap((port) => [port, port + BUS_OFFSET]).map(isFree));
    if (free.every(Boolean)) return { first, release: () => lock.close() };
    lock.close();
  }
  throw new Error('No block of ports is free');
}

async function listen(port: number) {
  const server = net.createServer((socket) => socket.destroy()).listen(port, '127.0.0.1');
  return once(server, 'listening').then(
    () => server,
    () => undefined,
  );
}

async function isFree(port: number) {
  const probe = await listen(port);
  if (probe !== undefined) await once(probe.close(), 'close');
  return probe !== undefined;
}
