import type { Client } from '../client.ts';
import type { Server } from '../server.ts';
import { MEASURED } from './measured.ts';

/** Replies wait in a fixed buffer, and once sent in the kernel's, before Redis has to allocate for them. */
const REPLY_BUFFER_BYTES = 16_384;
const SOCKET_BUFFER_BYTES = 212_992;

/** Input that is not yet parsed does not count, since Redis would have left it in the kernel. */
function clientBytes({ output, socket, decoder, transaction }: Client): number {
  const unsent = output.length + Math.max(socket!.unreadBytes - SOCKET_BUFFER_BYTES, 0);
  return (
    MEASURED.idleClientBytes +
    Math.max(unsent - REPLY_BUFFER_BYTES, 0) +
    decoder.partialBytes +
    (transaction?.queuedBytes ?? 0)
  );
}

export function allClientBytes({ clients }: Server): number {
  let bytes = 0;
  for (const client of clients.values()) bytes += clientBytes(client);
  return bytes;
}
