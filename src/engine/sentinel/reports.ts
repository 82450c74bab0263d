import type { Bytes } from '../../resp/bytes.ts';
import { isIp, isPort, sameAddress } from './address.ts';
import type { DataNode, Following, Role } from './nodes.ts';

const REPLICA_LINE = /^slave\d+:ip=([^,]*),port=(\d+)/gm;
/** A replica that calls itself master may have been promoted by another Sentinel, whose hello is still to come. */
const HELLOS_TO_WAIT_FOR = 4;

/** Only whole lines, so that `role` is not found inside another field. */
function field(report: Bytes, name: string): Bytes | undefined {
  const start = report.indexOf(`\n${name}:`);
  return start < 0 ? undefined : report.slice(start + name.length + 2, report.indexOf('\r', start));
}

/** Learns from a data node's `INFO`, and corrects a replica that is not what it should be. */
export function takeReport(node: DataNode, report: Bytes): void {
  const { sentinel, failover } = node.group;
  const role = field(report, 'role');
  node.report = report;
  node.reportedMs = sentinel.nowMs;
  node.linkDownMs = Number(field(report, 'master_link_down_since_seconds') ?? 0) * 1000;
  noteRunId(node, field(report, 'run_id'));
  if (node.kind === 'master') discoverReplicas(node, report);
  if (role !== 'master' && role !== 'slave') return;
  if (role === 'slave') noteFollowing(node, followingIn(report));
  noteRole(node, role);
  if (sentinel.tiltSinceMs !== undefined || node.kind === 'master') return;
  if (node !== failover?.chosen) correct(node);
  failover?.takeReport(node);
}

function noteRunId(node: DataNode, runId: Bytes | undefined): void {
  const { sentinel, options } = node.group;
  if (node.runId !== undefined && node.runId !== runId) {
    sentinel.events.about('+reboot', node);
    if (node.kind === 'master' && options['master-reboot-down-after-period'] > 0) node.rebootedMs = sentinel.nowMs;
  }
  node.runId = runId;
}

function discoverReplicas({ group }: DataNode, report: Bytes): void {
  for (const [, ip = '', port] of report.matchAll(REPLICA_LINE)) {
    const replica = isIp(ip) && isPort(Number(port)) ? group.addReplica({ ip, port: Number(port) }) : undefined;
    if (replica === undefined) continue;
    group.sentinel.events.about('+slave', replica);
    group.sentinel.save();
  }
}

function followingIn(report: Bytes): Following {
  return {
    master: { ip: field(report, 'master_host') ?? '', port: Number(field(report, 'master_port')) },
    linkUp: field(report, 'master_link_status') === 'up',
    priority: Number(field(report, 'slave_priority')),
    offset: Number(field(report, 'slave_repl_offset')),
    announced: field(report, 'replica_announced') !== '0',
  };
}

function noteFollowing(node: DataNode, following: Following): void {
  const unchanged = node.reportedRole === 'slave' && sameAddress(following.master!, node.following.master);
  if (!unchanged) node.followingSinceMs = node.reportedMs;
  node.following = following;
}

function noteRole(node: DataNode, role: Role): void {
  if (role === node.reportedRole) return;
  node.reportedRole = role;
  node.roleChangedMs = node.reportedMs;
  const event = role === node.kind ? '+role-change' : '-role-change';
  node.group.sentinel.events.about(event, node, `new reported role is ${role}`);
}

/** Waits first, and acts only with a sound master in sight, since this Sentinel's own view may be the stale one. */
function correct(replica: DataNode): void {
  const { master, options, sentinel } = replica.group;
  const { nowMs, periods, events } = sentinel;
  const claimsMaster = replica.reportedRole === 'master';
  if (!claimsMaster && sameAddress(master.address, replica.following.master)) return;
  const patienceMs = claimsMaster ? HELLOS_TO_WAIT_FOR * periods['publish-period'] : options['failover-timeout'];
  const wrongSinceMs = claimsMaster ? replica.roleChangedMs : replica.followingSinceMs;
  if (nowMs - Math.max(wrongSinceMs, replica.wentDownMs) <= patienceMs) return;
  const masterIsSound =
    replica.group.health === 'ok' &&
    master.reportedRole === 'master' &&
    nowMs - master.reportedMs < 2 * periods['info-period'];
  if (!masterIsSound) return;
  replica.order(master.address);
  events.about(claimsMaster ? '+convert-to-slave' : '+fix-slave-config', replica);
}
