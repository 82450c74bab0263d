import type { Bytes } from '../../resp/bytes.ts';
import { type Address, isIp, isPort, LOOPBACK, sameAddress } from './address.ts';
import type { Group } from './group.ts';
import type { Peer } from './nodes.ts';
import type { Sentinel } from './sentinel.ts';

export const HELLO_CHANNEL = '__sentinel__:hello';

const HELLO = /^([^,]*),(\d+),([^,]*),(\d{1,15}),([^,]*),([^,]*),(\d+),(\d{1,15})$/;

type HelloFields = [Bytes, Bytes, Bytes, Bytes, Bytes, Bytes, Bytes, Bytes];

/** Who this Sentinel is, and whom it takes for the group's master. */
export function helloOf({ sentinel, name, servingAddress, configEpoch }: Group): Bytes {
  const { settings, server, id, epoch } = sentinel;
  const own = [settings['announce-ip'] || LOOPBACK, Number(settings['announce-port']) || server.port, id, epoch];
  return [...own, name, servingAddress.ip, servingAddress.port, configEpoch].join(',');
}

export function hearHello(sentinel: Sentinel, hello: Bytes): void {
  const fields = HELLO.exec(hello)?.slice(1) as HelloFields | undefined;
  if (fields === undefined) return;
  const [ip, port, id, epoch, name, masterIp, masterPort, configEpoch] = fields;
  const group = sentinel.groups.get(name);
  const [address, master] = [addressOf(ip, port), addressOf(masterIp, masterPort)];
  if (group === undefined || id === sentinel.id || address === undefined || master === undefined) return;
  const known = group.peers.get(id);
  const peer = known !== undefined && sameAddress(address, known.address) ? known : meet(group, address, id);
  peer.helloMs = sentinel.nowMs;
  sentinel.learnEpoch(Number(epoch));
  if (Number(configEpoch) <= group.configEpoch) return;
  group.configEpoch = Number(configEpoch);
  if (sameAddress(master, group.master.address)) return;
  sentinel.events.about('+config-update-from', peer);
  group.switchTo(master);
}

function addressOf(ip: Bytes, port: Bytes): Address | undefined {
  return isIp(ip) && isPort(Number(port)) ? { ip, port: Number(port) } : undefined;
}

function meet(group: Group, address: Address, id: Bytes): Peer {
  const peer = group.peers.has(id) ? move(group, address, id) : admit(group, address, id);
  group.sentinel.save();
  return peer;
}

function move(group: Group, address: Address, id: Bytes): Peer {
  const { sentinel, master } = group;
  sentinel.events.about('+sentinel-address-switch', master, `ip ${address.ip} port ${address.port} for ${id}`);
  const peer = group.addPeer(address, id);
  const stale = sentinel.peersWithId(id).filter((other) => !sameAddress(address, other.address));
  for (const other of stale) other.group.addPeer(address, id);
  if (stale.length > 0) {
    sentinel.events.about('+sentinel-address-update', peer, `${stale.length} additional matching instances`);
  }
  return peer;
}

/** A new id at a known address replaces the old one, or one process would count as two voters. */
function admit(group: Group, address: Address, id: Bytes): Peer {
  const { events, groups } = group.sentinel;
  const replaced = [...group.peers.values()].find((peer) => sameAddress(address, peer.address));
  if (replaced !== undefined) {
    events.about('+sentinel-invalid-addr', replaced);
    for (const each of groups.values()) each.removePeer(replaced.name);
  }
  const peer = group.addPeer(address, id);
  events.about('+sentinel', peer);
  return peer;
}
