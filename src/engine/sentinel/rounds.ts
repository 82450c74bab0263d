import { canvass } from './election.ts';
import { beginIfDue } from './failover.ts';
import type { Group } from './group.ts';
import { judge, judgeTogether } from './health.ts';
import { keepInTouch } from './heartbeat.ts';
import type { Watched } from './nodes.ts';
import type { Sentinel } from './sentinel.ts';

const MIN_HZ = 10;
const MAX_HZ = 19;

/** Starts the Sentinel's timer. Its rate is drawn anew each time, so that Sentinels seldom stand for election at once. */
export function startRounds(sentinel: Sentinel): void {
  const { server } = sentinel;
  let previousMs = sentinel.nowMs;
  const tick = (): void => {
    followTilt(sentinel, sentinel.nowMs - previousMs);
    previousMs = sentinel.nowMs;
    for (const group of sentinel.groups.values()) if (server.process.state !== 'dead') tend(group);
    server.after(Math.floor(1e6 / server.random.between(MIN_HZ, MAX_HZ)), tick);
  };
  server.after(0, tick);
}

/** After a gap in its own running, every node would seem to have been silent. */
function followTilt(sentinel: Sentinel, gapMs: number): void {
  const { nowMs, periods, events, tiltSinceMs } = sentinel;
  if (gapMs > periods['tilt-trigger']) {
    sentinel.tiltSinceMs = nowMs;
    events.emit('+tilt', '#tilt mode entered');
  } else if (tiltSinceMs !== undefined && nowMs - tiltSinceMs >= periods['tilt-period']) {
    sentinel.tiltSinceMs = undefined;
    events.emit('-tilt', '#tilt mode exited');
  }
}

function tend(group: Group): void {
  const { tiltSinceMs, server } = group.sentinel;
  watch(group.master);
  if (tiltSinceMs === undefined) {
    judgeTogether(group);
    const began = beginIfDue(group);
    group.failover?.advance();
    if (server.process.state === 'dead') return;
    // A candidate asks only once its own vote is on disk. Another may stand meanwhile.
    if (began) server.after(0, () => canvass(group, true));
    else canvass(group, false);
  }
  for (const replica of group.replicas.values()) watch(replica);
  for (const peer of group.peers.values()) watch(peer);
  if (group.failover?.stage === 'update_config') group.switchTo(group.servingAddress);
}

function watch(node: Watched): void {
  keepInTouch(node);
  if (node.group.sentinel.tiltSinceMs === undefined) judge(node);
}
