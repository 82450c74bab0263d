import { type Bytes, bytesToText } from '../../resp/bytes.ts';
import { isError, plainReply, type Reply } from '../../resp/reply.ts';
import { slotOf } from '../../resp/slots.ts';
import { Fifo } from '../../world/fifo.ts';
import { advanceWhile, isBarred } from '../pacing.ts';
import { Pipeline } from '../pipeline.ts';
import type { Run } from '../run.ts';
import { firstKeyOf } from '../topologies/masters.ts';
import { redirectIn, type Shard, shardOf, shardsIn } from '../traffic/shards.ts';

const MAX_HOPS = 5;

interface Sent {
  readonly args: readonly Bytes[];
  readonly hops: number;
}

/** Sends each command of each batch to its slot's owner, as the current terminal's node knows it. Tells why it stopped early. */
export async function sendToCluster(run: Run, nextBatch: () => Bytes[][] | undefined): Promise<string | undefined> {
  const { process, session } = run.current;
  const lines = new Map<number, { readonly pipeline: Pipeline; readonly sent: Fifo<Sent> }>();
  let shards: Shard[] | undefined;
  let failure: string | undefined;
  let unanswered = 0;

  const send = (port: number, commands: readonly (readonly Bytes[])[], hops: number): void => {
    if (!lines.has(port)) {
      const sent = new Fifo<Sent>();
      lines.set(port, { sent, pipeline: new Pipeline(process, port, (reply) => receive(reply, sent.shift()!)) });
    }
    const { pipeline, sent } = lines.get(port)!;
    for (const args of commands) sent.push({ args, hops });
    unanswered += commands.length;
    pipeline.send(commands);
  };
  const ownerOf = (args: readonly Bytes[]): number =>
    shardOf(shards!, slotOf(firstKeyOf(args) ?? ''))?.master ?? session.port;
  const receive = (reply: Reply, { args, hops }: Sent): void => {
    const redirect = hops < MAX_HOPS ? redirectIn(reply) : undefined;
    if (redirect !== undefined) send(redirect.port, redirect.kind === 'ASK' ? [['ASKING'], args] : [args], hops + 1);
    else if (isError(reply)) failure ??= bytesToText(reply.text);
    else shards ??= shardsIn(plainReply(reply));
    if (--unanswered > 0 || failure !== undefined) return;
    const byPort = new Map<number, Bytes[][]>();
    for (const each of nextBatch() ?? []) {
      const port = ownerOf(each);
      if (!byPort.get(port)?.push(each)) byPort.set(port, [each]);
    }
    for (const [port, commands] of byPort) send(port, commands, 0);
  };

  const owing = (): Pipeline[] =>
    [...lines.values()].map(({ pipeline }) => pipeline).filter(({ pending }) => pending > 0);
  send(session.port, [['CLUSTER', 'SLOTS']], 0);
  await advanceWhile(
    run,
    () => owing().map(({ socket }) => socket),
    () => owing().some(({ socket }) => socket.open && !isBarred(run, socket)),
  );
  const silent = owing().map(({ socket }) => socket.remotePort);
  for (const { pipeline } of lines.values()) pipeline.socket.close();
  return failure ?? (silent.length > 0 ? `no reply from ${silent.join(', ')}` : undefined);
}
