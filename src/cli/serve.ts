import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import sirv from 'sirv';
import { listenFailure } from './options.ts';
import { BUILT_SITE } from './paths.ts';
import { UsageError } from './usage-error.ts';

const HOST = '127.0.0.1';

/** Serves the built course on loopback. */
export async function serveSite(port: number): Promise<void> {
  if (!existsSync(path.join(BUILT_SITE, 'index.html')))
    throw new UsageError('the site is not built; run "npm run build"');
  const server = createServer(sirv(BUILT_SITE, { etag: true, maxAge: 0 })).listen(port, HOST);
  await once(server, 'listening').catch((error) => {
    throw new UsageError(listenFailure(HOST, port, error));
  });
  console.log(`Keydojo is at http://localhost:${(server.address() as AddressInfo).port}/ (Ctrl+C stops it)`);
}
