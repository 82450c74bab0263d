import type { Bytes } from '../../resp/bytes.ts';
import type { Client } from '../client.ts';

/** Clients by the key or channel that they care about, in order of arrival. A name with no clients has no entry. */
export type ClientIndex = Map<Bytes, Set<Client>>;

/** Tells whether the client is new under that name. */
export function enroll(index: ClientIndex, name: Bytes, client: Client): boolean {
  const clients = index.get(name) ?? new Set();
  index.set(name, clients);
  const isNew = !clients.has(client);
  clients.add(client);
  return isNew;
}

export function withdraw(index: ClientIndex, name: Bytes, client: Client): void {
  const clients = index.get(name);
  if (clients?.delete(client) && clients.size === 0) index.delete(name);
}
