import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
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

/** A fresh `redis-server` from `PATH`, on a free loopback port. */
export class RealRedis implements Peer {
  readonly port: number;
  private readonly child: ChildProcess;
  private readonly directory = mkdtempSync(path.join(tmpdir(), 'keydojo-redis-'));
  private readonly connections: TcpConnection[] = [];

  private constructor(port: number, extraArgs: string[]) {
    this.port = port;
    const args = ['--port', String(port), '--bind', '127.0.0.1', '--save', '', '--dir', this.directory, ...extraArgs];
    this.child = spawn('redis-server', args, { stdio: ['ignore', 'pipe', 'inherit'] });
  }

  static async start(extraArgs: string[] = []): Promise<RealRedis> {
    if (!versionChecked) requireVersion();
    const redis = new RealRedis(await freePort(), extraArgs);
    await new Promise<void>((resolve, reject) => {
      let log = '';
      redis.child.once('exit', () => reject(new Error(`redis-server did not start:\n${log}`)));
      redis.child.stdout!.on('data', (chunk) => {
        log += chunk;
        if (log.includes('Ready to accept connections')) resolve();
      });
    });
    return redis;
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
    // A forked child may still be writing a file. It shares the output pipe, so `close` waits for it too.
    if (this.child.kill('SIGKILL')) await once(this.child, 'close');
    rmSync(this.directory, { recursive: true });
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
