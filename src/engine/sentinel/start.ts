import { exit } from '../persistence/shutdown.ts';
import type { Server } from '../server.ts';

/**
 * Makes a Sentinel of a server that was just made, from the conf on its host's disk. The world must not run meanwhile.
 * If that fails the process ends, and this gives the lines that say why.
 */
export async function startSentinel(server: Server): Promise<string[] | undefined> {
  exit(server);
  return ['Sentinel is real Redis, but Keydojo does not simulate it'];
}
