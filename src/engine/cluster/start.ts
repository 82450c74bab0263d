import { StartFailure } from '../persistence/shutdown.ts';
import type { Server } from '../server.ts';

/** Makes a server that has read its settings, and not yet its data, a cluster node. Throws `StartFailure`. */
export function startCluster({ port }: Server): Promise<void> {
  return Promise.reject(new StartFailure(`Keydojo cannot start a cluster node on port ${port} yet.`));
}
