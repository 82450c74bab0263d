/** Records the bytes between a lab's clients and its server, and plays the clients' side to real Redis. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { vi } from 'vitest';
import { resolveCommand } from '../../src/catalog/commands.ts';
import { firstPortOf } from '../../src/lab/topology.ts';
import { encodeCommand } from '../../src/resp/encode.ts';
import { RequestDecoder } from '../../src/resp/request-decoder.ts';
import { Socket } from '../../src/world/socket.ts';
import { toRecord } from './cases.ts';
import { Judge } from './judge.ts';
import { Inbox, type Received } from './peer.ts';
import { RealClock } from './real-clock.ts';
import { RealRedis, type TcpConnection } from './real-redis.ts';
import { ScanWalk } from './scan-walk.ts';

const PORT = firstPortOf('standalone');

interface Packet {
  /** The client's port. */
  connection: number;
  kind: 'request' | 'reply' | 'close';
  bytes: string;
  unixMs: number;
  compared: boolean;
  fromApp: boolean;
}

export async function recordWire(play: (recorder: { compared: boolean }) => Promise<unknown>): Promise<Packet[]> {
  let packets: Packet[] = [];
  let clock: unknown;
  const recorder = { compared: true };
  const note = (socket: Socket, kind: Packet['kind'], bytes: string) => {
    // An undo or a reset starts a new world, and only the last one counts.
    if (socket.process.clock !== clock) packets = [];
    clock = socket.process.clock;
    // The application's SQL database is on the same network.
    if (socket.localPort !== PORT && socket.remotePort !== PORT) return;
    const connection = socket.localPort === PORT ? socket.remotePort : socket.localPort;
    packets.push({
      connection,
      kind,
      bytes,
      unixMs: socket.process.clock.unixMs,
      compared: recorder.compared,
      fromApp: socket.process.name.startsWith('app '),
    });
  };
  const { send, close } = Socket.prototype;
  vi.spyOn(Socket.prototype, 'send').mockImplementation(function (this: Socket, bytes) {
    note(this, this.localPort === PORT ? 'reply' : 'request', bytes);
    send.call(this, bytes);
  });
  vi.spyOn(Socket.prototype, 'close').mockImplementation(function (this: Socket) {
    if (this.localPort !== PORT) note(this, 'close', '');
    close.call(this);
  });
  try {
    await play(recorder);
  } finally {
    vi.restoreAllMocks();
  }
  return packets;
}

class Link {
  readonly real: TcpConnection;
  readonly judge = new Judge();
  readonly requests = new RequestDecoder();
  readonly replies = new Inbox();
  /** Oldest first. */
  readonly unanswered: string[][] = [];
  readonly walk = new ScanWalk();
  fromApp = false;

  constructor(redis: RealRedis) {
    this.real = redis.connect();
  }
}

const LIMITS = { maxBulkBytes: Number.POSITIVE_INFINITY, authenticated: true };

/** Where a server listens, writes and connects is the test's choice, never a lesson's. */
const PLACEMENT =
  /^\s*["']?(bind|port|tls-port|unixsocket|dir|logfile|pidfile|daemonize|include|loadmodule|replicaof|slaveof)["']?(\s|$)/i;

async function startFrom(conf: string | undefined): Promise<RealRedis> {
  if (conf === undefined) return RealRedis.start();
  const directory = mkdtempSync(path.join(tmpdir(), 'keydojo-conf-'));
  const file = path.join(directory, 'redis.conf');
  const lines = conf.split('\n').filter((line) => !PLACEMENT.test(line));
  writeFileSync(file, lines.join('\n'));
  return RealRedis.start(['--include', file, '--bind', '127.0.0.1']).finally(() =>
    rmSync(directory, { recursive: true }),
  );
}

/** The replies that differ. Requests go in the lab's order, each once the replies before it have come. */
export async function replayOnRealRedis(packets: Packet[], conf?: string): Promise<string[]> {
  const redis = await startFrom(conf);
  const clock = new RealClock(redis.connect());
  const links = new Map<number, Link>();
  const differences: string[] = [];

  async function sendRequests(link: Link, bytes: string) {
    link.requests.feed(bytes);
    const commands: string[][] = [];
    for (let args = link.requests.next(LIMITS); args !== undefined; args = link.requests.next(LIMITS))
      commands.push(args);
    for (const args of commands) link.unanswered.push(args);
    link.real.socket.write(commands.map((args) => encodeCommand(clock.toReal(args))).join(''), 'latin1');
    // Nothing answers a command that blocks, so give it time to arrive before another client's.
    if (commands.some((args) => resolveCommand(args)?.flags.has('blocking'))) await redis.sleep(30);
  }

  async function compareReply(link: Link, ours: Received, compared: boolean) {
    const args = link.unanswered.shift() ?? [];
    await clock.hurry(args, ours);
    const theirs = clock.toLab(args, await link.real.receive());
    if (link.unanswered.length === 0 && ScanWalk.isStep(args, ours, theirs)) {
      const difference = await link.walk.follow(args, ours, link.real);
      if (difference !== undefined && compared) differences.push(difference);
      return;
    }
    // ioredis greets with these, and their replies describe the server's build.
    const greeting = link.fromApp && /^(hello|info)$/.test(args[0] ?? '');
    if (link.judge.compare(args, ours, theirs).agree || !compared || greeting) return;
    differences.push(
      `${args.join(' ').slice(0, 200)}: ours ${toRecord(ours.raw).slice(0, 300)} but Redis ${toRecord(theirs.raw).slice(0, 300)}`,
    );
  }

  try {
    for (const { connection, kind, bytes, unixMs, compared, fromApp } of packets) {
      const link = links.get(connection) ?? new Link(redis);
      links.set(connection, link);
      link.fromApp ||= fromApp;
      if (kind === 'reply') {
        link.replies.feed(bytes);
        for (let ours = link.replies.take(); ours !== undefined; ours = link.replies.take())
          await compareReply(link, ours, compared);
      } else if (kind === 'request') {
        await clock.advanceTo(unixMs);
        await sendRequests(link, bytes);
      } else {
        link.real.socket.destroy();
        await redis.sleep(30);
      }
    }
  } finally {
    await redis.stop();
  }
  return differences;
}
