import { viewThread } from '../engine/time/view.ts';
import type { Socket } from '../world/socket.ts';
import { MAX_RESTLESS_WAIT_MS } from './duration.ts';
import { passTime } from './pass-time.ts';
import type { Run } from './run.ts';
import type { Terminal } from './terminal.ts';

const MAX_ANALYSIS_MS = 120_000;

const STILL_RUNNING = {
  en: 'Still running after two simulated minutes. It goes on as the clock moves (:wait 10m), and Ctrl+C stops it.',
  ko: '시뮬레이션 시간으로 2분이 지났지만 아직 실행 중입니다. 시계가 흐르면(:wait 10m) 계속되고, Ctrl+C로 멈출 수 있습니다.',
};

/** Types a line, and runs the clock for one step, and then for as long as the line is at work rather than blocked. */
export async function typeLine(run: Run, line: string, stepMs: number): Promise<void> {
  const terminal = run.current;
  const { session } = terminal;
  const wasAnalysing = session.analysing;
  session.enter(line);
  await run.advanceTo(run.nowMs + stepMs);
  if (session.analysing && !wasAnalysing) {
    const atRest = (): boolean => !session.analysing || isStuck(run, terminal);
    await passTime(run, MAX_ANALYSIS_MS, atRest, false);
    if (!atRest()) terminal.note('info', STILL_RUNNING);
  }
  await awaitReplies(run);
}

/** Its own node is frozen or out of reach, which no amount of waiting will change. */
const isStuck = (run: Run, { process, session }: Terminal): boolean =>
  isBarred(run, { process, remotePort: session.port });

/** The other end is frozen, or beyond a cut. */
export function isBarred(
  { nodes, world }: Run,
  { process, remotePort }: Pick<Socket, 'process' | 'remotePort'>,
): boolean {
  const far = nodes.at(remotePort)?.server.process;
  return far !== undefined && (far.state === 'frozen' || world.network.isCut(process.host, far.host));
}

/** Whether a request or its reply is on its way over a link that works, however slowly. */
function isTravelling(run: Run, socket: Socket): boolean {
  return (run.hasTopology || run.world.network.faults.length > 0) && socket.inTransit && !isBarred(run, socket);
}

/** Lets time pass while `busy` holds and something is about to happen on these sockets, so not while they are merely blocked. */
export async function advanceWhile(run: Run, sockets: () => Iterable<Socket>, busy: () => boolean): Promise<void> {
  const { clock } = run.world;
  const isLively = (socket: Socket): boolean => {
    const server = run.nodes.at(socket.remotePort)?.server;
    const working = server?.dispatcher.stretch !== undefined && server.process.state === 'running';
    return working || isTravelling(run, socket);
  };
  const isEventNear = (): boolean => (clock.nextEventUs ?? Number.POSITIVE_INFINITY) <= clock.nowUs + 1000;
  // A line that is repeated over a slow link could keep restless nodes going for days.
  const untilMs =
    run.nowMs + (run.restless || run.world.network.faults.length > 0 ? MAX_RESTLESS_WAIT_MS : Number.POSITIVE_INFINITY);
  while (run.nowMs < untilMs && busy() && (isEventNear() || [...sockets()].some(isLively)))
    await run.advanceTo(run.nowMs + 1);
}

/** A slow command, `1000 INCR n`, or lines typed ahead of a blocked client take longer than one step. */
function awaitReplies(run: Run): Promise<void> {
  let seen = -1;
  const waiting = (): Terminal[] =>
    run.terminals.filter(({ session }) => session.state === 'waiting' && !session.analysing);
  const waitingSockets = (): Socket[] => waiting().flatMap(({ process }) => [...process.sockets]);
  return advanceWhile(run, waitingSockets, () => {
    if (waiting().length === 0) return false;
    const progressing = run.screen.count !== seen;
    const slow = waitingSockets().some((socket) => threadOwes(run, socket) || isTravelling(run, socket));
    // The reply that ends a slow wait needs one more step to arrive.
    seen = slow ? -1 : run.screen.count;
    return progressing || slow;
  });
}

/** Whether the server is working for this connection, or has it in its queue. */
function threadOwes({ nodes }: Run, { remotePort, localPort }: Socket): boolean {
  const server = nodes.at(remotePort)?.server;
  if (server?.process.state !== 'running') return false;
  // It holds the thread while it waits for the other node.
  for (const { blocked, socket } of server.clients.values())
    if (blocked?.call.command.name === 'migrate' && socket?.remotePort === localPort) return true;
  const { running, queue } = viewThread(server);
  return [running?.port, ...(running?.answeredPorts ?? []), ...queue.map(({ port }) => port)].includes(localPort);
}
