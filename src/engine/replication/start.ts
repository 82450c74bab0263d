import type { ReplicationRole } from '../roles.ts';
import type { Server } from '../server.ts';
import { Replication } from './replication.ts';

/** Sets `server.replication`. If the settings name a master, the server follows it once its data is loaded. */
export async function loadReplication(server: Server): Promise<ReplicationRole> {
  return server.feature(Replication);
}
