import { randomBytes, randomInt } from 'node:crypto';
import { Server } from '../engine/server.ts';
import { bytesFromText } from '../resp/bytes.ts';
import { World } from '../world/world.ts';
import { Bridge } from './bridge.ts';

/** Redis's only way out of an endless script that has written is to lose the data, and here none of it is on disk. */
const UNKILLABLE_SCRIPT_MS = 30_000;

export interface RunningServer {
  readonly port: number;
  stop(): void;
}

/** One standalone server on a real port. Port 0 takes any free one. */
export async function startServer(host: string, requestedPort: number): Promise<RunningServer> {
  const world = new World({ seed: randomInt(2 ** 31), epochMs: Date.now(), latencyUs: 0 });
  const bridge = new Bridge(world, (error) => console.error('Keydojo internal error:', error));
  const port = await bridge.listen(host, requestedPort);
  bridge.enter(() => {
    // Snapshots would go to a simulated disk that ends with the process, so none are taken unasked.
    const server = new Server(world.spawn('redis'), {
      port,
      unkillableScriptMs: UNKILLABLE_SCRIPT_MS,
      save: '',
      bind: host,
      realProcess: {
        pid: process.pid,
        executable: bytesFromText(process.execPath),
        secretHex: (digits) => randomBytes(digits).toString('hex').slice(0, digits),
      },
    });
    server.observe({ exited: () => setImmediate(() => bridge.close()) }, true);
  });
  return { port, stop: () => bridge.close() };
}
