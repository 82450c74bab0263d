import type { Command } from '../../catalog/commands.ts';
import { keysOf } from '../../catalog/keys.ts';
import type { Bytes } from '../../resp/bytes.ts';
import { slotOf } from '../../resp/slots.ts';
import type { Client } from '../client.ts';
import type { Member } from './member.ts';
import type { ClusterNode } from './node.ts';

const REFUSALS = {
  unserved: 'CLUSTERDOWN Hash slot not served',
  down: 'CLUSTERDOWN The cluster is down',
  readsOnly: 'CLUSTERDOWN The cluster is down and only accepts read commands',
  crossSlot: "CROSSSLOT Keys in request don't hash to the same slot",
  split: 'TRYAGAIN Multiple keys request during rehashing of slot',
};

export type Refusal = keyof typeof REFUSALS;

/** Why a request cannot run on this node. */
export type Detour = Refusal | { readonly code: 'MOVED' | 'ASK'; readonly slot: number; readonly to: Member };

/** What routing needs to know of a command or a whole transaction. */
export interface Request {
  readonly command: Command;
  readonly keys: readonly Bytes[];
  readonly writes: boolean;
  /** Its "keys" are shard channels, which hash alike but are not stored. */
  readonly channels: boolean;
}

export function requestOf(command: Command, args: readonly Bytes[]): Request {
  const channels = command.group === 'pubsub' && command.record.keys !== undefined;
  const keys = channels ? args.slice(1, command.name === 'spublish' ? 2 : undefined) : keysOf(command, args);
  return { command, keys, writes: command.writes, channels };
}

/** `EXEC` is routed again as a whole, since slots may have moved while its commands were queued. */
export function requestOfClient({ transaction }: Client, command: Command, args: readonly Bytes[]): Request {
  if (command.name !== 'exec' || transaction === undefined) return requestOf(command, args);
  const parts = transaction.queue.map((queued) => requestOf(queued.command, queued.args));
  return {
    command,
    keys: parts.flatMap(({ keys }) => keys),
    writes: parts.some(({ writes }) => writes),
    channels: parts.every(({ channels, keys }) => channels || keys.length === 0),
  };
}

export function detourOf(node: ClusterNode, client: Client, request: Request): Detour | undefined {
  const { roster, self } = node;
  const { command, keys, writes, channels } = request;
  if (keys.length === 0) return undefined;
  const slot = slotOf(keys[0]!);
  const owner = roster.ownerOf(slot);
  if (owner === undefined) return 'unserved';
  if (keys.some((key, at) => at > 0 && slotOf(key) !== slot)) return 'crossSlot';
  const outage = node.availability.isUp ? undefined : outageFor(node, request);
  if (outage !== undefined) return outage;
  const target = owner === self ? roster.migrating.get(slot) : undefined;
  const importing = target === undefined && roster.importing.has(slot);
  if ((target !== undefined || importing) && command.name === 'migrate') return undefined;
  if (target !== undefined || (importing && (client.asking || command.flags.has('asking')))) {
    const missing = channels ? 0 : keys.filter((key) => client.db.peek(key) === undefined).length;
    if (missing === 0) return undefined;
    if (target !== undefined) return missing < keys.length ? 'split' : { code: 'ASK', slot, to: target };
    return keys.some((key) => key !== keys[0]) ? 'split' : undefined;
  }
  const readsHere = (client.readsFromReplica || channels) && !writes && owner === self.master;
  return owner === self || readsHere ? undefined : { code: 'MOVED', slot, to: owner };
}

export function detourWhileBlocked(node: ClusterNode, client: Client, slot: number): Detour | undefined {
  const { roster, self } = node;
  const owner = roster.ownerOf(slot);
  if (!node.availability.isUp) return 'down';
  if (owner === self || roster.importing.has(slot)) return undefined;
  if (owner === undefined) return 'unserved';
  const readsHere = client.readsFromReplica && !client.blocked?.call.command.writes && owner === self.master;
  return readsHere ? undefined : { code: 'MOVED', slot, to: owner };
}

export function errorText(node: ClusterNode, detour: Detour): string {
  if (typeof detour === 'string') return REFUSALS[detour];
  return `${detour.code} ${detour.slot} ${endpointOf(node, detour.to) ?? ''}:${detour.to.port}`;
}

/** How clients are to reach a member. `null` means at the address that they used for this node. */
export function endpointOf({ server }: ClusterNode, { address, hostname }: Member): string | null {
  const type = server.settings['cluster-preferred-endpoint-type'];
  if (type === 'hostname') return hostname || '?';
  return type === 'ip' ? address.ip : null;
}

function outageFor({ server: { settings } }: ClusterNode, { channels, writes }: Request): Refusal | undefined {
  if (channels) return settings['cluster-allow-pubsubshard-when-down'] ? undefined : 'down';
  if (!settings['cluster-allow-reads-when-down']) return 'down';
  return writes ? 'readsOnly' : undefined;
}
