import type { Group } from './group.ts';
import type { Watched } from './nodes.ts';

const HELLOS_TO_MISS = 3;

/** This Sentinel's own opinion of a node: `sdown`. */
export function judge(node: Watched): void {
  const { group, contact } = node;
  const { nowMs, events } = group.sentinel;
  const silent = contact.silenceMs(nowMs) > group.options['down-after-milliseconds'];
  const down = silent || (node === group.master && isUnfitMaster(group));
  dropStaleConnections(node);
  if (down === node.down) return;
  node.down = down;
  if (down) node.wentDownMs = nowMs;
  else node.scriptKillSent = false;
  events.about(down ? '+sdown' : '-sdown', node);
}

/** It answers, but has long called itself a replica, or is still loading after a restart. */
function isUnfitMaster({ master, options, sentinel: { nowMs, periods } }: Group): boolean {
  const patienceMs = options['down-after-milliseconds'] + 2 * periods['info-period'];
  if (master.reportedRole === 'slave' && nowMs - master.roleChangedMs > patienceMs) return true;
  return master.rebootedMs !== undefined && nowMs - master.rebootedMs > options['master-reboot-down-after-period'];
}

/** The fault may lie with the connection rather than with the node. */
function dropStaleConnections({ contact, group }: Watched): void {
  const { nowMs, periods } = group.sentinel;
  const { commands, hellos, owedSinceMs, answeredMs } = contact;
  const openedByMs = nowMs - periods['min-link-reconnect-period'];
  const quietMs = nowMs - Math.max(owedSinceMs ?? nowMs, answeredMs);
  if (commands && commands.openedMs < openedByMs && quietMs > group.options['down-after-milliseconds'] / 2) {
    commands.close();
  }
  if (hellos && hellos.openedMs < openedByMs && nowMs - hellos.heardMs > HELLOS_TO_MISS * periods['publish-period']) {
    hellos.close();
  }
}

/** The shared opinion of a master: `odown`, once a quorum that includes this Sentinel finds it down. */
export function judgeTogether(group: Group): void {
  const { master, sentinel, peers } = group;
  const { quorum } = group.options;
  const agreeing = master.down ? 1 + [...peers.values()].filter((peer) => peer.seesMasterDown).length : 0;
  const down = agreeing >= quorum;
  if (down === (group.agreedDownMs !== undefined)) return;
  group.agreedDownMs = down ? sentinel.nowMs : undefined;
  if (down) sentinel.events.about('+odown', master, `#quorum ${agreeing}/${quorum}`);
  else sentinel.events.about('-odown', master);
}
