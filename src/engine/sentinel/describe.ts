import type { Bytes } from '../../resp/bytes.ts';
import { map, type Reply } from '../../resp/reply.ts';
import type { SentinelFacts } from '../node-facts.ts';
import { portOfCandidate } from './election.ts';
import type { Group } from './group.ts';
import type { DataNode, Peer, Watched } from './nodes.ts';
import { NEVER } from './periods.ts';
import { CRASH_POINTS, type Sentinel } from './sentinel.ts';

/** An undefined field is left out. */
type Fields = Record<string, Bytes | number | undefined>;

const toReply = (fields: Fields): Reply =>
  map(Object.entries(fields).flatMap(([name, value]) => (value === undefined ? [] : [name, String(value)])));

/** Redis shows 0 for what has not happened. */
export function ageMs({ group }: Watched, atMs = NEVER): number {
  return atMs === NEVER ? 0 : group.sentinel.nowMs - atMs;
}

function commonFields(
  node: Watched,
  runId: Bytes | undefined,
  ownFlags: readonly (string | false | undefined)[],
): Fields {
  const { group, contact, down } = node;
  const { agreedDownMs, failover }: Partial<Group> = node === group.master ? group : {};
  const flags = [
    down && 's_down',
    agreedDownMs !== undefined && 'o_down',
    node.kind,
    !contact.connected && 'disconnected',
    ...ownFlags,
    node.scriptKillSent && 'script_kill_sent',
  ];
  return {
    name: node.name,
    ip: node.address.ip,
    port: node.address.port,
    runid: runId ?? '',
    flags: flags.filter(Boolean).join(','),
    'link-pending-commands': contact.pendingCount,
    'link-refcount': contact.users,
    'failover-state': failover?.stage,
    'last-ping-sent': ageMs(node, contact.owedSinceMs),
    'last-ok-ping-reply': ageMs(node, contact.answeredWellMs),
    'last-ping-reply': ageMs(node, contact.answeredMs),
    's-down-time': down ? ageMs(node, node.wentDownMs) : undefined,
    'o-down-time': agreedDownMs === undefined ? undefined : ageMs(node, agreedDownMs),
    'down-after-milliseconds': group.options['down-after-milliseconds'],
  };
}

const reportFields = (node: DataNode): Fields => ({
  'info-refresh': ageMs(node, node.reportedMs),
  'role-reported': node.reportedRole,
  'role-reported-time': ageMs(node, node.roleChangedMs),
});

export function describeMaster({ master, failover, configEpoch, replicas, peers, options }: Group): Reply {
  const flags = [
    failover && 'failover_in_progress',
    failover?.forced && 'force_failover',
    master.rebootedMs !== undefined && 'master_reboot',
  ];
  return toReply({
    ...commonFields(master, master.runId, flags),
    ...reportFields(master),
    'config-epoch': configEpoch,
    'num-slaves': replicas.size,
    'num-other-sentinels': peers.size,
    quorum: options.quorum,
    'failover-timeout': options['failover-timeout'],
    'parallel-syncs': options['parallel-syncs'],
  });
}

export function describeReplica(replica: DataNode): Reply {
  const { failover } = replica.group;
  const { master, linkUp, priority, offset, announced } = replica.following;
  const flags = [replica === failover?.chosen && 'promoted', failover?.regrouping?.progressOf(replica)];
  return toReply({
    ...commonFields(replica, replica.runId, flags),
    ...reportFields(replica),
    'master-link-down-time': replica.linkDownMs,
    'master-link-status': linkUp ? 'ok' : 'err',
    'master-host': master?.ip ?? '?',
    'master-port': master?.port ?? 0,
    'slave-priority': priority,
    'slave-repl-offset': offset,
    'replica-announced': Number(announced),
  });
}

export function describePeer(peer: Peer): Reply {
  return toReply({
    ...commonFields(peer, peer.name, [peer.seesMasterDown && 'master_down']),
    'last-hello-message': ageMs(peer, peer.helloMs),
    'voted-leader': peer.ballot.candidate ?? '?',
    'voted-leader-epoch': peer.ballot.epoch,
  });
}

export function infoSection({ groups, tiltSinceMs, nowMs, crashPoints }: Sentinel): Bytes {
  const masters = [...groups.values()].map(({ name, health, master: { address }, replicas, peers }, at) => {
    const counts = `slaves=${replicas.size},sentinels=${peers.size + 1}`;
    return `master${at}:name=${name},status=${health},address=${address.ip}:${address.port},${counts}`;
  });
  const crashFlags = [...crashPoints].reduce((flags, point) => flags | (1 << CRASH_POINTS.indexOf(point)), 0);
  return [
    '# Sentinel',
    `sentinel_masters:${groups.size}`,
    `sentinel_tilt:${Number(tiltSinceMs !== undefined)}`,
    `sentinel_tilt_since_seconds:${tiltSinceMs === undefined ? -1 : Math.floor((nowMs - tiltSinceMs) / 1000)}`,
    'sentinel_running_scripts:0',
    'sentinel_scripts_queue_length:0',
    `sentinel_simulate_failure_flags:${crashFlags}`,
    ...masters,
    '',
  ].join('\r\n');
}

const portsOf = (nodes: Iterable<Watched>): number[] => Array.from(nodes, ({ address }) => address.port);

export function factsOf({ id, epoch, groups }: Sentinel): SentinelFacts {
  const masters = [...groups.values()].map((group) => {
    const { name, configEpoch, ballot, failover } = group;
    // The group's own health is the old master's until the failover ends.
    const health = failover?.promoted === undefined ? group.health : failover.promoted.down ? 'sdown' : 'ok';
    return {
      name,
      port: group.servingAddress.port,
      health,
      quorum: group.options.quorum,
      configEpoch,
      replicaPorts: portsOf(group.dataNodes.filter((node) => node !== (failover?.promoted ?? group.master))),
      sentinelPorts: portsOf(group.peers.values()),
      downPorts: portsOf(group.nodes.filter((node) => node.down && node !== (failover?.promoted ?? group.master))),
      ...(ballot.epoch > 0 && { vote: { epoch: ballot.epoch, forPort: portOfCandidate(group, ballot.candidate) } }),
      ...(failover && { failoverState: failover.stage }),
    };
  });
  return { id, currentEpoch: epoch, masters };
}
