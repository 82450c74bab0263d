import type { Bytes } from '../../resp/bytes.ts';
import { encodeCommand } from '../../resp/encode.ts';
import type { Client } from '../client.ts';
import { excerpt } from '../errors.ts';
import { Broker } from '../pubsub/broker.ts';
import { Tracking } from './tracking.ts';

const CLIENT_BYTES = 918;
const QUERY_BUFFER_BYTES = 20_474;
const REPLY_BUFFER_BYTES = 16_384;

export const localAddressOf = ({ server, socket }: Client): string => `127.0.0.1:${socket?.localPort ?? server.port}`;

export const secondsSince = ({ server }: Client, thenMs: number): number => Math.floor((server.nowMs - thenMs) / 1000);

/** On a key, or by a pause. */
export const isBlocked = ({ blocked, deferred }: Client): boolean => blocked !== undefined || deferred !== undefined;

/** Client libraries expect all of these fields. The sizes are those of a new connection to Redis, plus what is waiting. */
function buffersOf(
  { decoder, transaction, output, unreadBytes }: Client,
  running: readonly Bytes[],
): Record<string, number | string> {
  const queryBytes = decoder.bufferedBytes + (running.length > 0 ? encodeCommand(running).length : 0);
  const argumentBytes = running.reduce((sum, arg) => sum + arg.length, decoder.partialBytes);
  const queuedBytes = transaction?.queuedBytes ?? 0;
  const replyBytes = Math.min(output.length, REPLY_BUFFER_BYTES);
  const overflowBytes = unreadBytes - replyBytes;
  // Between commands, a client has no query buffer of its own.
  const queryBufferBytes = queryBytes === 0 ? 0 : Math.max(queryBytes, QUERY_BUFFER_BYTES);
  return {
    qbuf: queryBytes,
    'qbuf-free': queryBufferBytes - queryBytes,
    'argv-mem': argumentBytes,
    'multi-mem': queuedBytes,
    rbs: REPLY_BUFFER_BYTES,
    rbp: REPLY_BUFFER_BYTES,
    obl: replyBytes,
    oll: Math.ceil(overflowBytes / REPLY_BUFFER_BYTES),
    omem: overflowBytes,
    'tot-mem': CLIENT_BYTES + queryBufferBytes + argumentBytes + queuedBytes + REPLY_BUFFER_BYTES + overflowBytes,
    events: overflowBytes > 0 ? 'rw' : 'r',
  };
}

/** A line of `CLIENT LIST`. `running` is the command that this client is in the middle of, if any. */
export function describeClient(client: Client, running: readonly Bytes[] = []): string {
  const { server, transaction } = client;
  const broker = server.feature(Broker);
  const fields = {
    id: client.id,
    addr: client.address,
    laddr: localAddressOf(client),
    // There are no file descriptors here. The id is as unique as one.
    fd: client.id,
    name: client.name,
    age: secondsSince(client, client.connectedMs),
    idle: secondsSince(client, client.activeMs),
    flags: flagsOf(client),
    db: client.db.index,
    sub: broker.topicsOf(client, 'channel').size,
    psub: broker.topicsOf(client, 'pattern').size,
    ssub: broker.topicsOf(client, 'shard').size,
    multi: transaction?.queue.length ?? -1,
    watch: client.watched.length,
    ...buffersOf(client, running),
    cmd: client.lastCommand?.name ?? 'NULL',
    user: client.link === 'master' ? '(superuser)' : client.userName,
    redir: server.feature(Tracking).trackers.get(client)?.redirect ?? -1,
    resp: client.protocol,
    ...client.library,
    'io-thread': 0,
  };
  return Object.entries(fields)
    .map(([name, value]) => `${name}=${excerpt(String(value))}`)
    .join(' ');
}

function flagsOf(client: Client): string {
  const tracker = client.server.feature(Tracking).trackers.get(client);
  const flags = {
    O: client.monitoring,
    S: client.link === 'replica',
    M: client.link === 'master',
    P: client.subscriptions > 0,
    x: client.transaction !== undefined,
    b: isBlocked(client),
    t: tracker !== undefined,
    R: tracker?.redirectBroken,
    B: tracker?.mode === 'bcast',
    d: client.watchSpoiled,
    c: client.closing,
    r: client.readsFromReplica,
    e: client.sparedFromEviction,
    T: client.leavesUsageAlone,
  };
  const letters = Object.entries(flags).flatMap(([letter, isSet]) => (isSet ? letter : []));
  return letters.join('') || 'N';
}
