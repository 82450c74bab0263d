import type { Client } from '../client.ts';

/** Ends a connection. The one whose command is running gets its reply first. */
export function dismiss(client: Client): void {
  if (client === client.server.caller) client.closeAfterReply();
  else client.server.disconnect(client);
}
