import { CONF_PATH } from '../../src/engine/persistence/conf-lines.ts';
import { startFromDisk } from '../../src/engine/persistence/start.ts';
import { Server } from '../../src/engine/server.ts';
import { World } from '../../src/world/world.ts';
import { EngineConnection, EPOCH_MS } from './engine.ts';

export const infoFields = (info: unknown): Record<string, string> =>
  Object.fromEntries(Array.from(String(info).matchAll(/^(\w+):(.*)$/gm), ([, name, value]) => [name, value]));

/** A host whose server starts from a `redis.conf`, and can be killed and started again. */
export class DurableEngine {
  readonly world: World;
  server!: Server;
  client!: EngineConnection;
  /** Why the last start failed. */
  failure: string[] | undefined;

  private constructor(seed: number) {
    this.world = new World({ seed, epochMs: EPOCH_MS, latencyUs: 0 });
  }

  static async start(conf: string, seed = 1) {
    const engine = new DurableEngine(seed);
    await engine.restart(conf);
    return engine;
  }

  get disk() {
    return this.world.disk('redis');
  }

  get log() {
    return this.disk.journal.map((line) => line.replace(/^\d+:\w .*?\.\d{3} /, ''));
  }

  async restart(conf?: string) {
    this.server?.process.kill();
    if (conf !== undefined) this.disk.systemFiles.set(CONF_PATH, conf);
    this.server = new Server(this.world.spawn('redis'), { port: 6379 });
    this.failure = await startFromDisk(this.server);
    this.client = new EngineConnection(this.world);
  }

  /** Gives the last reply. */
  async run(...lines: string[]) {
    let reply: unknown;
    for (const line of lines) reply = await this.client.run(line);
    return reply;
  }

  async info(section = 'persistence') {
    return infoFields(await this.run(`INFO ${section}`));
  }

  async sleep(ms: number) {
    await this.world.clock.runFor(ms * 1000);
  }
}
