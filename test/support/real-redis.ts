import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import net from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { encodeCommand } from '../../src/resp/encode.ts';
import { type Connection, Inbox, type Peer } from './peer.ts';

const PATIENCE_MS = 30_000;
let versionChecked = false;

export async function freePort(): Promise<number> {
  const probe = net.createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as net.AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

export class TcpConnection implements Connection {
  readonly socket: net.Socket;
  private readonly inbox = new Inbox();

  constructor(port: number) {
    this.socket = net.connect({ port, host: '127.0.0.1', noDelay: true }).setEncoding('latin1');
    this.socket.on('data', (chunk: string) => this.inbox.feed(chunk));
    // A reset shows as a missing reply.
    this.socket.on('error', () => {});
  }

  send(args: readonly string[]) {
    this.socket.write(encodeCommand(args), 'latin1');
  }

  async receive() {
    for (;;) {
      const received = this.inbox.take();
      if (received !== undefined) return received;
      await once(this.socket, 'data', { signal: AbortSignal.timeout(PATIENCE_MS) });
    }
  }
}

/** A folder in which `redis-server` from `PATH` can be started on loopback, killed and started again. */
export class RedisHost {
  readonly folder = mkdtempSync(path.join(tmpdir(), 'keydojo-redis-'));
  /** What the latest process has printed. */
  output = '';
  private child: ChildProcess | undefined;
  private ended: Promise<unknown> | undefined;

  writeConf(conf: string) {
    writeFileSync(path.join(this.folder, 'redis.conf'), `${conf}\n`);
  }

  /** Tells whether it came up. The process before it must have ended. */
  async start(args: readonly string[]): Promise<boolean> {
    if (!versionChecked) requireVersion();
    const env = { ...process.env, TZ: 'UTC' };
    const child = spawn('redis-server', [...args, '--bind', '127.0.0.1'], { cwd: this.folder, env });
    const killChild = () => child.kill('SIGKILL');
    process.on('exit', killChild).setMaxListeners(0);
    this.child = child;
    this.output = '';
    // A forked child may still be writing a file. It shares the output pipe, so `close` waits for it too.
    this.ended = once(child, 'close').then(() => process.off('exit', killChild));
    const ready = new Promise((resolve) => {
      for (const stream of [child.stdout, child.stderr]) {
        stream.on('data', (chunk) => {
          this.output += chunk;
          if (/Ready to accept connections|Sentinel ID is/.test(this.output)) resolve('ready');
        });
      }
    });
    return (await Promise.race([ready, this.ended])) === 'ready';
  }

  signal(signal: 'SIGSTOP' | 'SIGCONT') {
    this.child?.kill(signal);
  }

  async kill() {
    this.child?.kill('SIGKILL');
    await this.ended;
  }

  async remove() {
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }
}

/** A fresh `redis-server` on a free port. */
export class RealRedis implements Peer {
  readonly port: number;
  private readonly host = new RedisHost();
  private readonly connections: TcpConnection[] = [];

  private constructor(port: number) {
    this.port = port;
  }

  static async start(extraArgs: string[] = []): Promise<RealRedis> {
    const redis = new RealRedis(await freePort());
    if (await redis.host.start(['--port', String(redis.port), '--save', '', ...extraArgs])) return redis;
    await redis.stop();
    throw new Error(`redis-server did not start:\n${redis.host.output}`);
  }

  connect() {
    const connection = new TcpConnection(this.port);
    this.connections.push(connection);
    return connection;
  }

  sleep(ms: number) {
    return sleep(ms);
  }

  async stop() {
    for (const { socket } of this.connections) socket.destroy();
    await this.host.remove();
  }
}

function requireVersion() {
  let version = 'none';
  try {
    version = execFileSync('redis-server', ['--version'], { encoding: 'utf8' });
  } catch {}
  if (!version.includes('v=8.0.')) throw new Error(`These tests need redis-server 8.0 on PATH. Found: ${version}`);
  versionChecked = true;
}
