import type { Client } from '../client.ts';
import type { Server } from '../server.ts';
import { MEASURED } from './measured.ts';

/** Replies wait in a fixed buffer, and once sent in the kernel's, before Redis has to allocate for them. */
const REPLY_BUFFER_BYTES = 16_384;
const SOCKET_BUFFER_BYTES = 212_992;

const unsentBytes = ({ output, heldBytes, inTransitBytes }: Client): number =>
  output.length + heldBytes + Math.max(inTransitBytes - SOCKET_BUFFER_BYTES, 0);

/** Input that is not yet parsed does not count, since Redis would have left it in the kernel. */
function clientBytes(client: Client): number {
  const { link, decoder, transaction } = client;
  const unsent = link === 'replica' ? 0 : unsentBytes(client);
  return (
    MEASURED.idleClientBytes +
    Math.max(unsent - REPLY_BUFFER_BYTES, 0) +
    decoder.partialBytes +
    (transaction?.queuedBytes ?? 0)
  );
}

/** Replicas share one copy of the stream, so the slowest decides its size. */
export function unsentStreamBytes({ clients }: Server): number {
  let bytes = 0;
  for (const client of clients.values()) if (client.link === 'replica') bytes = Math.max(bytes, unsentBytes(client));
  return bytes;
}

export function allClientBytes({ clients }: Server): number {
  let bytes = 0;
  for (const client of clients.values()) bytes += clientBytes(client);
  return bytes;
}
