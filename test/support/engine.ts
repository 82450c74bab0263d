import type { MemoryBudget } from '../../src/engine/limits.ts';
import type { HostSize } from '../../src/engine/memory/host.ts';
import { Server } from '../../src/engine/server.ts';
import { encodeCommand } from '../../src/resp/encode.ts';
import { plainReply } from '../../src/resp/reply.ts';
import type { Socket } from '../../src/world/socket.ts';
import { World } from '../../src/world/world.ts';
import { type Connection, Inbox, type Peer, words } from './peer.ts';

export const EPOCH_MS = Date.UTC(2025, 0, 1);
const PATIENCE_US = 60e6;

export class EngineConnection implements Connection {
  readonly socket: Socket;
  private readonly world: World;
  private readonly inbox = new Inbox();

  constructor(world: World, port = 6379) {
    this.world = world;
    this.socket = world.spawn('client').connect(port);
    this.socket.onData = (bytes) => this.inbox.feed(bytes);
  }

  send(args: readonly string[]) {
    this.socket.send(encodeCommand(args));
  }

  /** The next reply if it has come, with no time passing. */
  async poll() {
    await this.world.clock.runFor(0);
    return this.inbox.take();
  }

  /** Lets simulated time pass until a reply comes. */
  async receive() {
    const { clock } = this.world;
    const deadlineUs = clock.nowUs + PATIENCE_US;
    for (;;) {
      const received = await this.poll();
      if (received !== undefined) return received;
      if (clock.nextEventUs === undefined || clock.nextEventUs > deadlineUs)
        throw new Error('The engine sent no reply');
      await clock.runUntil(clock.nextEventUs);
    }
  }

  /** Runs a line as typed, or a list of arguments, and gives the reply as plain values. */
  async run(command: string | readonly string[]) {
    this.send(typeof command === 'string' ? words(command) : command);
    return plainReply((await this.receive()).reply);
  }
}

/** One server in a world of its own, with no network delay. Commands take no time unless `delays` is set. */
export class Engine implements Peer {
  readonly world: World;
  readonly server: Server;

  constructor({
    seed = 1,
    epochMs = EPOCH_MS,
    budget,
    host,
    delays = false,
  }: { seed?: number; epochMs?: number; budget?: MemoryBudget; host?: HostSize; delays?: boolean } = {}) {
    this.world = new World({ seed, epochMs, latencyUs: 0 });
    this.server = new Server(this.world.spawn('redis'), { port: 6379, save: '', bind: '127.0.0.1', budget, host });
    this.server.dispatcher.thread.delays = delays;
  }

  connect() {
    return new EngineConnection(this.world);
  }

  async sleep(ms: number) {
    await this.world.clock.runFor(ms * 1000);
  }

  async stop() {}
}
