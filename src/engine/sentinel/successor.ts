import type { Group } from './group.ts';
import type { DataNode } from './nodes.ts';

const PINGS_TO_MISS = 5;
const REPORTS_TO_MISS = 3;
/** How many times `down-after-milliseconds` a replica may have been cut off before its master went down. */
const MAX_STALENESS = 10;

/** The replica to promote: the lowest priority number, then the most data, then the lowest run id. */
export function chooseSuccessor({ replicas }: Group): DataNode | undefined {
  return [...replicas.values()].filter(isEligible).sort(byMerit)[0];
}

function isEligible({ group, contact, down, following, reportedMs, linkDownMs }: DataNode): boolean {
  const { master, options } = group;
  const { nowMs, periods } = group.sentinel;
  const recentMs = PINGS_TO_MISS * periods['ping-period'];
  const outageMs = master.down ? nowMs - master.wentDownMs : 0;
  return (
    !down &&
    contact.connected &&
    following.priority !== 0 &&
    nowMs - contact.answeredWellMs <= recentMs &&
    nowMs - reportedMs <= (master.down ? recentMs : REPORTS_TO_MISS * periods['info-period']) &&
    linkDownMs <= outageMs + MAX_STALENESS * options['down-after-milliseconds']
  );
}

function byMerit(a: DataNode, b: DataNode): number {
  const byRunId = (a.runId ?? '') < (b.runId ?? '') ? -1 : 1;
  return a.following.priority - b.following.priority || b.following.offset - a.following.offset || byRunId;
}
