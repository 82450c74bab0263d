import { randomInt } from 'node:crypto';
import { Server } from '../engine/server.ts';
import { World } from '../world/world.ts';
import { Bridge } from './bridge.ts';

export interface RunningServer {
  readonly port: number;
  stop(): void;
}

/** One standalone server on a real port. Port 0 takes any free one. */
export async function startServer(host: string, requestedPort: number): Promise<RunningServer> {
  const world = new World({ seed: randomInt(2 ** 31), epochMs: Date.now(), latencyUs: 0 });
  const bridge = new Bridge(world, (error) => console.error('Keydojo internal error:', error));
  const port = await bridge.listen(host, requestedPort);
  bridge.enter(() => new Server(world.spawn('redis'), { port }));
  return { port, stop: () => bridge.close() };
}
