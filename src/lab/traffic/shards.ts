import type { Bytes } from '../../resp/bytes.ts';
import { isError, type PlainReply, type Reply } from '../../resp/reply.ts';
import { SLOT_COUNT } from '../../resp/slots.ts';
import { MASTER_NAME } from '../topologies/plan.ts';

/** A client's idea of who serves some slots. Outside a cluster there is one, for all of them. */
export interface Shard {
  readonly first: number;
  readonly last: number;
  readonly master: number;
  readonly replicas: readonly number[];
}

/** Sends one command to the node that is being consulted. `next` comes only with an answer that is no error. */
export type Ask = (args: readonly Bytes[], next: (reply: PlainReply) => void) => void;

/** One way to learn the shards from the node on `port`. It gives none if that node does not know. */
export type Survey = (ask: Ask, port: number, found: (shards: readonly Shard[]) => void) => void;

const listOf = (reply: PlainReply | undefined): PlainReply[] => (Array.isArray(reply) ? reply : []);

const everySlot = (master: number, replicas: readonly number[]): Shard[] => [
  { first: 0, last: SLOT_COUNT - 1, master, replicas },
];

export function shardsIn(clusterSlots: PlainReply): Shard[] {
  return listOf(clusterSlots).map((range) => {
    const [first, last, ...nodes] = listOf(range);
    const [master, ...replicas] = nodes.map((node) => Number(listOf(node)[1]));
    return { first: Number(first), last: Number(last), master: master!, replicas };
  });
}

export const surveyCluster: Survey = (ask, _, found) => ask(['CLUSTER', 'SLOTS'], (reply) => found(shardsIn(reply)));

export const surveySentinel: Survey = (ask, _, found) =>
  ask(['SENTINEL', 'GET-MASTER-ADDR-BY-NAME', MASTER_NAME], (address) => {
    if (address === null) return found([]);
    ask(['SENTINEL', 'REPLICAS', MASTER_NAME], (replicas) => {
      const field = (replica: PlainReply, name: string): string =>
        String(listOf(replica)[listOf(replica).indexOf(name) + 1]);
      const healthy = listOf(replicas).filter((replica) => !/down|disconnected/.test(field(replica, 'flags')));
      found(
        everySlot(
          Number(listOf(address)[1]),
          healthy.map((replica) => Number(field(replica, 'port'))),
        ),
      );
    });
  });

export const surveyMaster: Survey = (ask, port, found) =>
  ask(['ROLE'], (role) =>
    found(
      everySlot(
        port,
        listOf(listOf(role)[2]).map((replica) => Number(listOf(replica)[1])),
      ),
    ),
  );

export const shardOf = (shards: readonly Shard[], slot: number): Shard | undefined =>
  shards.find(({ first, last }) => first <= slot && slot <= last);

export interface Redirect {
  readonly kind: 'MOVED' | 'ASK';
  readonly slot: number;
  readonly port: number;
}

export function redirectIn(reply: Reply): Redirect | undefined {
  const [, kind, slot, port] = (isError(reply) && /^(MOVED|ASK) (\d+) \S*:(\d+)$/.exec(reply.text)) || [];
  return kind === undefined ? undefined : { kind: kind as Redirect['kind'], slot: Number(slot), port: Number(port) };
}
