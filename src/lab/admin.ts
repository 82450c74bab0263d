import { bytesFromText } from '../resp/bytes.ts';
import type { Reply } from '../resp/reply.ts';
import { Pipeline } from './pipeline.ts';
import type { Run } from './run.ts';
import { holderOf, nodesFor } from './topologies/masters.ts';
import { type Reading, readingOf } from './views/probe.ts';

export const masterPortFor = (run: Run, key: string): number | undefined => holderOf(run, bytesFromText(key))?.port;

/** Where an operator would send this command. */
export const portFor = (run: Run, args: readonly string[]): number =>
  (nodesFor(run, args.map(bytesFromText))[0] ?? run.nodes.first).port;

/** Sends one command as an operator would, on a connection of its own. Unlike a probe it may write, and it takes a round trip. */
export function sendAsAdmin(run: Run, port: number, args: readonly string[], done: (reading: Reading) => void): void {
  const pipeline = new Pipeline(run.world.spawn('admin'), port, (reply: Reply) => {
    pipeline.socket.close();
    done(readingOf(reply));
  });
  pipeline.socket.onClose = () => done({ value: 'connection refused', error: true });
  pipeline.send([args.map(bytesFromText)]);
}
