import type { Client } from '../client.ts';
import { Broker } from '../pubsub/broker.ts';
import { Tracking } from './tracking.ts';

export const localAddressOf = ({ server }: Client): string => `127.0.0.1:${server.port}`;

export const secondsSince = ({ server }: Client, thenMs: number): number => Math.floor((server.nowMs - thenMs) / 1000);

/** On a key, or by a pause. */
export const isBlocked = ({ blocked, deferred }: Client): boolean => blocked !== undefined || deferred !== undefined;

/** A line of `CLIENT LIST`. Fields about file descriptors and C buffers are left out, since there are none. */
export function describeClient(client: Client): string {
  const { server, transaction } = client;
  const broker = server.feature(Broker);
  const fields = {
    id: client.id,
    addr: client.address,
    laddr: localAddressOf(client),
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
    qbuf: client.decoder.bufferedBytes,
    'argv-mem': client.decoder.partialBytes,
    'multi-mem': transaction?.queuedBytes ?? 0,
    omem: client.unreadBytes,
    cmd: client.lastCommand?.name ?? 'NULL',
    user: client.userName,
    redir: server.feature(Tracking).trackers.get(client)?.redirect ?? -1,
    resp: client.protocol,
    ...client.library,
  };
  return Object.entries(fields)
    .map(([name, value]) => `${name}=${value}`)
    .join(' ');
}

function flagsOf(client: Client): string {
  const tracker = client.server.feature(Tracking).trackers.get(client);
  const flags = {
    O: client.monitoring,
    P: client.subscriptions > 0,
    x: client.transaction !== undefined,
    b: isBlocked(client),
    t: tracker !== undefined,
    R: tracker?.redirectBroken,
    B: tracker?.mode === 'bcast',
    d: client.watchSpoiled,
    c: client.closing,
    e: client.sparedFromEviction,
    T: client.leavesUsageAlone,
  };
  const letters = Object.entries(flags).flatMap(([letter, isSet]) => (isSet ? letter : []));
  return letters.join('') || 'N';
}
