import { execFile } from 'node:child_process';
import { once } from 'node:events';
import net from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { encodeCommand } from '../../src/resp/encode.ts';
import { isArray, type Reply } from '../../src/resp/reply.ts';
import { ReplyDecoder } from '../../src/resp/reply-decoder.ts';
import { RedisHost } from '../support/real-redis.ts';
import { BLOCK_SIZE, BUS_OFFSET, type PortBlock, reservePorts } from './ports.ts';
import { FIRST_PORT, type Line, Stage } from './stage.ts';

const RELAY_PORT = FIRST_PORT + BLOCK_SIZE - 2;

/** Real Redis processes. Lab ports in confs, commands, replies and logs are translated to and from the real ones. */
export class RealStage extends Stage {
  private readonly block: PortBlock;
  private readonly nodes = new Map<number, { host: RedisHost; sentinel: boolean; earlierOutput: string }>();
  private readonly sockets = new Set<net.Socket>();
  private relay: { server: net.Server; to: number } | undefined;
  private closed = false;

  private constructor(block: PortBlock) {
    super();
    this.block = block;
  }

  /** Gives a stage to `use`, and ends all its processes afterwards. */
  static async with<T>(use: (stage: RealStage) => Promise<T>): Promise<T> {
    const stage = new RealStage(await reservePorts());
    try {
      return await use(stage);
    } finally {
      await stage.close();
    }
  }

  get nowMs() {
    return Date.now();
  }

  sleep(ms: number) {
    return sleep(ms);
  }

  toReal(text: string) {
    return text.replace(/\b700[1-9]\b/g, (port) => String(this.realPort(Number(port))));
  }

  toLab(text: string) {
    return text.replace(/\b\d{5}\b/g, (digits) => {
      const bus = Number(digits) >= this.block.first + BUS_OFFSET ? BUS_OFFSET : 0;
      const port = Number(digits) - bus - this.block.first + FIRST_PORT;
      if (port < FIRST_PORT || port > RELAY_PORT) return digits;
      return String(port === RELAY_PORT ? (this.relay?.to ?? digits) : port + bus);
    });
  }

  /** Runs the real `redis-cli`. */
  cli(args: readonly string[], input = ''): Promise<{ code: number; stdout: string; stderr: string }> {
    return new Promise((resolve) => {
      const realArgs = args.map((arg) => this.toReal(arg));
      const child = execFile('redis-cli', realArgs, { timeout: 120_000 }, (_error, stdout, stderr) =>
        resolve({ code: child.exitCode ?? -1, stdout: this.toLab(stdout), stderr: this.toLab(stderr) }),
      );
      // It may end without reading.
      child.stdin!.on('error', () => {}).end(this.toReal(input));
    });
  }

  freeze(port: number) {
    this.nodes.get(port)!.host.signal('SIGSTOP');
  }

  thaw(port: number) {
    this.nodes.get(port)!.host.signal('SIGCONT');
  }

  async cuttable(_from: number, to: number) {
    let cut = false;
    const server = net.createServer({ noDelay: true }, (near) => {
      const far = this.dial(to);
      this.sockets.add(near.on('error', () => {}));
      for (const [source, sink] of [[near, far] as const, [far, near] as const]) {
        source.on('data', (chunk) => cut || sink.write(chunk)).on('close', () => cut || sink.destroy());
      }
    });
    this.relay = { server, to };
    await once(server.listen(this.realPort(RELAY_PORT), '127.0.0.1'), 'listening');
    const cutNow = () => {
      cut = true;
    };
    return { port: RELAY_PORT, cut: cutNow };
  }

  connect(port: number): Line {
    const decoder = new ReplyDecoder();
    let wake = () => {};
    const socket = this.dial(port).setEncoding('latin1');
    socket.on('close', () => wake());
    socket.on('data', (chunk: string) => {
      decoder.feed(chunk);
      wake();
    });
    const call = async (args: readonly string[]) => {
      socket.write(encodeCommand(args.map((arg) => this.toReal(arg))), 'latin1');
      for (;;) {
        const reply = decoder.next();
        if (reply !== undefined) return this.replyToLab(reply);
        if (socket.destroyed) return undefined;
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      }
    };
    return { call, close: () => socket.destroy() };
  }

  private async close() {
    this.closed = true;
    for (const socket of this.sockets) socket.destroy();
    this.relay?.server.close();
    await Promise.all([...this.nodes.values()].map(({ host }) => host.remove()));
    this.block.release();
  }

  protected async launch(port: number, conf: string | undefined) {
    if (this.closed) throw new Error('The stage is closed');
    const node = this.nodes.get(port) ?? { host: new RedisHost(), sentinel: false, earlierOutput: '' };
    this.nodes.set(port, node);
    if (conf !== undefined) {
      node.host.writeConf(this.toReal(conf));
      node.sentinel = /^sentinel /m.test(conf);
    }
    node.earlierOutput += node.host.output;
    const started = await node.host.start(['redis.conf', ...(node.sentinel ? ['--sentinel'] : [])]);
    if (!started) throw new Error(`${port} did not start:\n${node.host.output}`);
  }

  protected end(port: number) {
    return this.nodes.get(port)!.host.kill();
  }

  protected printed(port: number) {
    const { earlierOutput, host } = this.nodes.get(port)!;
    return this.toLab(earlierOutput + host.output)
      .split('\n')
      .slice(0, -1);
  }

  private realPort(port: number) {
    if (!(port >= FIRST_PORT && port <= RELAY_PORT)) throw new Error(`${port} is no port of this stage`);
    return port - FIRST_PORT + this.block.first;
  }

  private dial(port: number) {
    const socket = net.connect({ port: this.realPort(port), host: '127.0.0.1', noDelay: true });
    this.sockets.add(socket);
    // `close` follows every error.
    return socket.on('error', () => {}).on('close', () => this.sockets.delete(socket));
  }

  private replyToLab(reply: Reply): Reply {
    if (typeof reply === 'string') return this.toLab(reply);
    if (typeof reply === 'number') return Number(this.toLab(String(reply)));
    if (typeof reply !== 'object' || reply === null) return reply;
    if (isArray(reply)) return reply.map((item) => this.replyToLab(item));
    if ('items' in reply) return { ...reply, items: reply.items.map((item) => this.replyToLab(item)) };
    return 'text' in reply ? { ...reply, text: this.toLab(reply.text) } : reply;
  }
}
