import { errorReply, push } from '../../resp/reply.ts';
import { slotOf } from '../../resp/slots.ts';
import { Broker } from '../pubsub/broker.ts';
import type { Server } from '../server.ts';
import type { ClusterNode } from './node.ts';
import { hasSlot, type Slots } from './ranges.ts';
import { detourWhileBlocked, errorText } from './routing.ts';

/** A client must not go on waiting for a key that can no longer be written here. */
export function redirectBlocked(node: ClusterNode): void {
  const { databases, blocking } = node.server;
  for (const [key, clients] of databases[0]!.waiters) {
    for (const client of clients) {
      const detour = detourWhileBlocked(node, client, slotOf(key));
      if (detour !== undefined) blocking.interrupt(client, errorReply(errorText(node, detour)));
    }
  }
}

/** Ends the subscriptions to the shard channels of these slots, so that the clients look for their new home. */
export function dismissSubscribers(server: Server, slots: Slots): void {
  if (slots.length === 0) return;
  const broker = server.feature(Broker);
  for (const [channel, clients] of broker.listeners.shard) {
    if (!hasSlot(slots, slotOf(channel))) continue;
    for (const client of clients) {
      broker.unsubscribe(client, 'shard', channel);
      client.push(push(['sunsubscribe', channel, broker.topicsOf(client, 'shard').size]));
    }
  }
}
