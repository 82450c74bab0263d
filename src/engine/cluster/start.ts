import { ID_DIGITS } from '../diagnostics/identity.ts';
import { StartFailure } from '../persistence/shutdown.ts';
import { loadReplication } from '../replication/start.ts';
import type { Server } from '../server.ts';
import { BUS_PORT_OFFSET, Member, NO_ADDRESS } from './member.ts';
import { localAddress } from './membership.ts';
import { Routed } from './mode.ts';
import { ClusterNode } from './node.ts';
import { readNodesFile, writeNodesFile } from './nodes-file.ts';
import { slotsFrom } from './ranges.ts';
import { Roster } from './roster.ts';
import { slotsWithKeys } from './slot-index.ts';

const MAX_PORT = 65_535 - BUS_PORT_OFFSET;

/** Makes a server that has read its settings, and not yet its data, a cluster node. Throws `StartFailure`. */
export async function startCluster(server: Server): Promise<void> {
  if (server.port > MAX_PORT) {
    throw new StartFailure(
      `Redis port number too high. Cluster communication port is 10,000 port numbers higher than your Redis port. Your Redis port number must be ${MAX_PORT} or less.`,
    );
  }
  const remembered = readNodesFile(server);
  const node = new ClusterNode(server, await loadReplication(server), remembered ?? newRoster(server));
  const { self, roster } = node;
  self.address = { ...localAddress(server.port), ip: self.address.ip };
  node.log.notice(`${remembered ? 'Node configuration loaded' : 'No cluster configuration found'}, I'm ${self.id}`);
  node.readSettings();
  if (writeNodesFile(server, roster) !== undefined) throw new StartFailure("Fatal: can't update cluster config file.");
  server.mode = new Routed(node);
  node.bus.listen();
  if (self.master !== undefined && self.master.address !== NO_ADDRESS) node.replication.follow(self.master.port);
  server.after(0, () => {
    if (self.role === 'master' && server.databases[0]!.table.size > 0) accountForKeys(node);
    node.ticker.tick();
  });
}

function newRoster({ random, port }: Server): Roster {
  return new Roster(new Member(random.hex(ID_DIGITS), { ...localAddress(port), ip: '' }, random.hex(ID_DIGITS)));
}

/** The data and `nodes.conf` are separate files, and may disagree. No key is dropped for that. */
function accountForKeys({ server, roster, self, log }: ClusterNode): void {
  const unassigned: number[] = [];
  for (const slot of slotsWithKeys(server)) {
    const owner = roster.ownerOf(slot);
    if (owner === self || roster.importing.has(slot)) continue;
    if (owner === undefined) {
      log.notice(`I have keys for unassigned slot ${slot}. Taking responsibility for it.`);
      unassigned.push(slot);
    } else {
      log.notice(
        `I have keys for slot ${slot}, but the slot is assigned to another node. Setting it to importing state.`,
      );
      roster.importing.set(slot, owner);
    }
  }
  roster.assign(slotsFrom(unassigned), self);
}
