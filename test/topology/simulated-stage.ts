import { CONF_PATH } from '../../src/engine/persistence/conf-lines.ts';
import { startFromDisk } from '../../src/engine/persistence/start.ts';
import { startSentinel } from '../../src/engine/sentinel/start.ts';
import { Server } from '../../src/engine/server.ts';
import { encodeCommand } from '../../src/resp/encode.ts';
import { isError, type Reply } from '../../src/resp/reply.ts';
import { ReplyDecoder } from '../../src/resp/reply-decoder.ts';
import { Random } from '../../src/world/random.ts';
import { World } from '../../src/world/world.ts';
import { EPOCH_MS } from '../support/engine.ts';
import { type Line, Stage } from './stage.ts';

const LATENCY_US = 100;
const REPLY_PATIENCE_US = 120e6;
/** A real process takes about this long to start, so that no two nodes tick in step. */
const START_MS = { least: 5, most: 30 };

/** Our servers in one world. Each node's host is named by its port. */
export class SimulatedStage extends Stage {
  readonly world: World;
  readonly servers = new Map<number, Server>();
  /** A disk keeps only the end of its journal. */
  private readonly journals = new Map<number, string[]>();
  /** Also those in replies to other nodes, which no client sees. */
  readonly internalErrors: string[] = [];
  private readonly client;
  private readonly delays: boolean;

  /** With `delays`, commands and saves take their modelled time as in a lab. Without, none, as in `keydojo server`. */
  constructor(seed = 1, { delays = false } = {}) {
    super();
    this.delays = delays;
    // Redis counts some waits in whole seconds, and a real run begins at any point of one.
    const epochMs = EPOCH_MS + new Random(seed).below(1000);
    this.world = new World({ seed, epochMs, latencyUs: LATENCY_US });
    this.client = this.world.spawn('client');
  }

  get nowMs() {
    return this.world.clock.unixMs;
  }

  async sleep(ms: number) {
    await this.world.clock.runFor(ms * 1000);
  }

  freeze(port: number) {
    this.servers.get(port)!.process.freeze();
  }

  thaw(port: number) {
    this.servers.get(port)!.process.thaw();
  }

  async cuttable(from: number, to: number) {
    return { port: to, cut: () => this.world.network.partition(String(from), String(to)) };
  }

  connect(port: number): Line {
    const { clock } = this.world;
    const decoder = new ReplyDecoder();
    const socket = this.client.connect(port);
    socket.onData = (bytes) => decoder.feed(bytes);
    const call = async (args: readonly string[]) => {
      socket.send(encodeCommand(args));
      const deadlineUs = clock.nowUs + REPLY_PATIENCE_US;
      for (;;) {
        const reply = decoder.next();
        if (reply !== undefined || !socket.open) return reply;
        if ((await clock.step(deadlineUs)) === 'arrived') throw new Error(`${port} did not answer ${args.join(' ')}`);
      }
    };
    return { call, close: () => socket.close() };
  }

  protected async launch(port: number, conf: string | undefined) {
    await this.sleep(this.client.random.between(START_MS.least, START_MS.most));
    const disk = this.world.disk(String(port));
    const { systemFiles } = disk;
    const journal = this.journals.get(port) ?? [];
    this.journals.set(port, journal);
    disk.log = (line) => void journal.push(line);
    if (conf !== undefined) systemFiles.set(CONF_PATH, `${conf}\n`);
    const server = new Server(this.world.spawn(String(port)), { port, bind: '127.0.0.1' });
    server.dispatcher.thread.delays = this.delays;
    this.servers.set(port, server);
    server.observe({ commandRan: (_call, reply) => this.noteReply(port, reply) }, true);
    const failure = /^sentinel /m.test(systemFiles.get(CONF_PATH)!)
      ? await startSentinel(server)
      : await startFromDisk(server);
    if (failure !== undefined) throw new Error(`${port} did not start:\n${failure.join('\n')}`);
  }

  protected async end(port: number) {
    this.servers.get(port)!.process.kill();
  }

  protected printed(port: number) {
    return this.journals.get(port)!;
  }

  private noteReply(port: number, reply: Reply) {
    if (isError(reply) && reply.text.includes('internal error')) this.internalErrors.push(`${port}: ${reply.text}`);
  }
}
