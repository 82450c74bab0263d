import type { Bytes } from '../../resp/bytes.ts';
import type { Server } from '../server.ts';

/** Enough to name a command and its key. */
const SHOWN_ARGUMENTS = 3;

export interface Running {
  /** The first arguments of the command that takes most of the time, or the name of other work, such as `fork`. */
  readonly args: readonly Bytes[];
  /** The client port of the connection that sent it. */
  readonly port: number | undefined;
  readonly sinceUs: number;
  readonly untilUs: number;
  /** The client ports that get replies when it ends. */
  readonly answeredPorts: readonly number[];
}

export interface Queued {
  readonly port: number;
  readonly sinceUs: number;
}

export interface ThreadView {
  readonly running: Running | undefined;
  /** The connections whose requests wait for the thread, longest waiting first. Blocked clients do not. */
  readonly queue: readonly Queued[];
}

/** A picture of the one thread. It changes nothing, and costs one look at each connection. */
export function viewThread({ dispatcher, process }: Server): ThreadView {
  const { stretch } = dispatcher;
  const queue: Queued[] = [];
  for (const { remotePort, waitingSinceUs } of process.sockets) {
    if (waitingSinceUs !== undefined) queue.push({ port: remotePort, sinceUs: waitingSinceUs });
  }
  queue.sort((a, b) => a.sinceUs - b.sinceUs);
  if (stretch === undefined || process.state === 'dead') return { running: undefined, queue };
  const { cause = 'network', sinceUs, untilUs, answered } = stretch;
  const answeredPorts = answered.flatMap(({ socket }) => socket?.remotePort ?? []);
  const args = typeof cause === 'string' ? [cause] : cause.args.slice(0, SHOWN_ARGUMENTS);
  const port = typeof cause === 'string' ? undefined : cause.client.socket?.remotePort;
  return { running: { args, port, sinceUs, untilUs, answeredPorts }, queue };
}
