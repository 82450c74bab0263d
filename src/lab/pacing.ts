import { viewThread } from '../engine/time/view.ts';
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
    const atRest = (): boolean => !session.analysing || run.server.process.state === 'frozen';
    await passTime(run, MAX_ANALYSIS_MS, atRest, false);
    if (!atRest()) terminal.note('info', STILL_RUNNING);
  }
  await awaitReplies(run);
}

/** Lets time pass while `busy` holds and something is about to happen, so not while a client is merely blocked. */
export async function advanceWhile(run: Run, busy: () => boolean): Promise<void> {
  const { clock } = run.world;
  const { dispatcher, process } = run.server;
  while (busy()) {
    const working = dispatcher.stretch !== undefined && process.state === 'running';
    if (!working && (clock.nextEventUs ?? Number.POSITIVE_INFINITY) > clock.nowUs + 1000) return;
    await run.advanceTo(run.nowMs + 1);
  }
}

/** A slow command, `1000 INCR n`, or lines typed ahead of a blocked client take longer than one step. */
function awaitReplies(run: Run): Promise<void> {
  let seen = -1;
  return advanceWhile(run, () => {
    const waiting = run.terminals.filter(({ session }) => session.state === 'waiting' && !session.analysing);
    if (waiting.length === 0) return false;
    const progressing = run.outputs.length !== seen;
    const slow = threadOwes(run, waiting);
    // The reply that ends a slow wait needs one more step to arrive.
    seen = slow ? -1 : run.outputs.length;
    return progressing || slow;
  });
}

/** Whether the server is working for one of these terminals, or has one in its queue. */
function threadOwes({ server }: Run, terminals: readonly Terminal[]): boolean {
  if (server.process.state !== 'running') return false;
  const { running, queue } = viewThread(server);
  const ports = new Set([running?.port, ...(running?.answeredPorts ?? []), ...queue.map(({ port }) => port)]);
  return terminals.some(({ process }) => [...process.sockets].some(({ localPort }) => ports.has(localPort)));
}
