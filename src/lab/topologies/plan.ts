import { firstPortOf, type Layout, type Topology } from '../topology.ts';

export const MASTER_NAME = 'mymaster';
/** Redis's own 30 and 15 seconds make a failover slow to watch. */
const FAILURE_TIMEOUT_MS = 5000;
const FAILOVER_TIMEOUT_MS = 60_000;

/** What decides a topology's ports and files. A scenario is one. */
export interface Blueprint {
  readonly topology?: Topology;
  readonly layout?: Layout;
  readonly conf?: string;
}

export interface PlannedNode {
  readonly port: number;
  readonly role: 'master' | 'replica' | 'sentinel' | 'spare';
  /** The master that it follows or watches. */
  readonly masterPort?: number;
}

export function planOf({ topology, layout = {} }: Blueprint, firstPort = firstPortOf(topology)): PlannedNode[] {
  if ((topology ?? 'standalone') === 'standalone') return [{ port: firstPort, role: 'master' }];
  const masters = topology === 'cluster' ? (layout.masters ?? 3) : 1;
  const counts = [
    ['master', masters],
    ['replica', masters * (layout.replicas ?? (topology === 'cluster' ? 1 : 2))],
    ['sentinel', topology === 'sentinel' ? (layout.sentinels ?? 3) : 0],
    ['spare', layout.spares ?? 0],
  ] as const;
  let port = firstPort;
  return counts.flatMap(([role, count]) =>
    Array.from({ length: count }, (_, index) => ({
      port: port++,
      role,
      ...((role === 'replica' || role === 'sentinel') && { masterPort: firstPort + (index % masters) }),
    })),
  );
}

/** Later lines win, so a lesson's own come last. */
export function confOf({ topology, layout = {}, conf }: Blueprint, { port, role, masterPort }: PlannedNode): string {
  const lines: (string | undefined)[] = [`port ${port}`];
  if (role === 'sentinel') {
    lines.push(
      `sentinel monitor ${MASTER_NAME} 127.0.0.1 ${masterPort} ${layout.quorum ?? 2}`,
      `sentinel down-after-milliseconds ${MASTER_NAME} ${FAILURE_TIMEOUT_MS}`,
      `sentinel failover-timeout ${MASTER_NAME} ${FAILOVER_TIMEOUT_MS}`,
    );
  } else if (topology === 'cluster') lines.push('cluster-enabled yes', `cluster-node-timeout ${FAILURE_TIMEOUT_MS}`);
  else if (role === 'replica') lines.push(`replicaof 127.0.0.1 ${masterPort}`);
  lines.push(role === 'sentinel' ? layout.sentinelConf : conf, layout.nodeConf?.[port]);
  return lines.map((line) => (line ? `${line.trimEnd()}\n` : '')).join('');
}
