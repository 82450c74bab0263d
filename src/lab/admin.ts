import { bytesFromText } from '../resp/bytes.ts';
import type { Reply } from '../resp/reply.ts';
import { Pipeline } from './pipeline.ts';
import { PORT, type Run } from './run.ts';
import { type Reading, readingOf } from './views/probe.ts';

/** Sends one command as an operator would, on a connection of its own. Unlike a probe it may write, and it takes a round trip. */
export function sendAsAdmin(run: Run, args: readonly string[], done: (reading: Reading) => void): void {
  const pipeline = new Pipeline(run.world.spawn('admin'), PORT, (reply: Reply) => {
    pipeline.socket.close();
    done(readingOf(reply));
  });
  pipeline.socket.onClose = () => done({ value: 'connection refused', error: true });
  pipeline.send([args.map(bytesFromText)]);
}
