import { map, type Reply, verbatim } from '../../../resp/reply.ts';
import { slotOf } from '../../../resp/slots.ts';
import type { Call } from '../../call.ts';
import { err } from '../../errors.ts';
import type { Link } from '../link.ts';
import type { Health, Member } from '../member.ts';
import { PURPOSES } from '../messages.ts';
import type { ClusterNode } from '../node.ts';
import { describeMember } from '../nodes-file.ts';
import { countSlots } from '../ranges.ts';
import { endpointOf } from '../routing.ts';
import { memberArgument, type NodeHandlers } from './arguments.ts';

/** What Redis reports for an empty queue. Here the network takes each message at once. */
const EMPTY_SEND_BUFFER_BYTES = 48;

const offsetOf = ({ self, replication }: ClusterNode, member: Member): number =>
  member === self ? replication.offset : member.offset;

function info({ roster, self, availability, bus }: ClusterNode): Reply {
  const slotsIn = (wanted: Health): number =>
    countSlots(roster.members.flatMap(({ health, slots }) => (health === wanted ? slots : [])));
  const [ok, pfail, fail] = [slotsIn('ok'), slotsIn('pfail'), slotsIn('fail')];
  const lines = [
    `cluster_state:${availability.isUp ? 'ok' : 'fail'}`,
    `cluster_slots_assigned:${ok + pfail + fail}`,
    `cluster_slots_ok:${ok}`,
    `cluster_slots_pfail:${pfail}`,
    `cluster_slots_fail:${fail}`,
    `cluster_known_nodes:${roster.members.length}`,
    `cluster_size:${roster.voters.length}`,
    `cluster_current_epoch:${roster.currentEpoch}`,
    `cluster_my_epoch:${self.head.configEpoch}`,
    ...messageCounts(bus.sent, 'sent'),
    ...messageCounts(bus.heard, 'received'),
    'total_cluster_links_buffer_limit_exceeded:0',
  ];
  return verbatim(`${lines.join('\r\n')}\r\n`);
}

function messageCounts(counts: Readonly<Record<string, number>>, direction: string): string[] {
  const types = Object.keys(PURPOSES).filter((type) => type in counts);
  return [
    ...types.map((type) => `cluster_stats_messages_${type}_${direction}:${counts[type]}`),
    `cluster_stats_messages_${direction}:${types.reduce((sum, type) => sum + counts[type]!, 0)}`,
  ];
}

/** A replica is offered to clients only once it has applied something. */
function slots(node: ClusterNode): Reply {
  const { roster } = node;
  const type = node.server.settings['cluster-preferred-endpoint-type'];
  const contact = (member: Member): Reply => {
    const ip = type === 'ip' ? [] : ['ip', member.address.ip];
    const hostname = type === 'hostname' || member.hostname === '' ? [] : ['hostname', member.hostname];
    return [endpointOf(node, member), member.port, member.id, map([...ip, ...hostname])];
  };
  return roster.members
    .flatMap((owner) => {
      const replicas = roster.replicasOf(owner).filter((one) => one.health !== 'fail' && offsetOf(node, one) > 0);
      const contacts = [owner, ...replicas].map(contact);
      return owner.slots.map((range) => ({ range, contacts }));
    })
    .sort((a, b) => a.range[0] - b.range[0])
    .map(({ range, contacts }) => [...range, ...contacts]);
}

function shards(node: ClusterNode): Reply {
  const known = node.roster.members.filter(({ handshake }) => handshake === undefined);
  return [...new Set(known.map(({ shardId }) => shardId))].map((id) => {
    const shard = known.filter(({ shardId }) => shardId === id);
    const members = shard.sort((a, b) => Number(a.role === 'replica') - Number(b.role === 'replica'));
    const bounds = members.flatMap((member) => member.slots.flat());
    return map(['slots', bounds, 'nodes', members.map((member) => shardMember(node, member))]);
  });
}

function shardMember(node: ClusterNode, member: Member): Reply {
  const { id, port, address, hostname, role } = member;
  const offset = offsetOf(node, member);
  const readiness = role === 'replica' && offset === 0 ? 'loading' : 'online';
  const fields = {
    id,
    ...(port > 0 && { port }),
    ip: address.ip,
    endpoint: endpointOf(node, member) ?? '',
    ...(hostname !== '' && { hostname }),
    role,
    'replication-offset': offset,
    health: member.health === 'fail' ? 'fail' : readiness,
  };
  return map(Object.entries(fields).flat());
}

function links({ roster }: ClusterNode): Reply {
  const describe = (id: string, direction: string, link: Link | undefined): Reply[] => {
    if (!link?.socket.reached) return [];
    const fields = {
      direction,
      node: id,
      'create-time': link.createdMs,
      events: 'r',
      'send-buffer-allocated': EMPTY_SEND_BUFFER_BYTES,
      'send-buffer-used': EMPTY_SEND_BUFFER_BYTES,
    };
    return [map(Object.entries(fields).flat())];
  };
  return roster.members.flatMap(({ id, outbound, inbound }) => [
    ...describe(id, 'to', outbound),
    ...describe(id, 'from', inbound),
  ]);
}

function replicas(node: ClusterNode, call: Call): Reply {
  const { roster } = node;
  const master = memberArgument(node, call.arg(2));
  if (master.role === 'replica') throw err('The specified node is not a master');
  return roster.replicasOf(master).map((replica) => describeMember(roster, replica));
}

export const reportHandlers: NodeHandlers = {
  'cluster|info': info,
  'cluster|slots': slots,
  'cluster|shards': shards,
  'cluster|links': links,
  'cluster|replicas': replicas,
  'cluster|slaves': replicas,
  'cluster|nodes': ({ roster }) => verbatim(roster.members.map((one) => `${describeMember(roster, one)}\n`).join('')),
  'cluster|myid': ({ self }) => self.id,
  'cluster|myshardid': ({ self }) => self.shardId,
  'cluster|keyslot': (_, call) => slotOf(call.arg(2)),
  'cluster|count-failure-reports': (node, call) => node.failures.countAccusers(memberArgument(node, call.arg(2))),
};
