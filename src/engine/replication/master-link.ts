import type { Bytes } from '../../resp/bytes.ts';
import { encodeCommand } from '../../resp/encode.ts';
import type { Call } from '../call.ts';
import type { Client } from '../client.ts';
import type { NodeEventKind } from '../node-facts.ts';
import type { Server } from '../server.ts';
import { Channel, type Steps, SyncFailure } from './channel.ts';
import { Handshake } from './handshake.ts';
import type { Replication } from './replication.ts';

/** Every server of the world is at these addresses, and nothing is at any other. */
const LOOPBACK = /^(127\.0\.0\.1|localhost|::1)$/i;
/** Making a snapshot only to have it refused again would take all the tab's time. */
const SETBACK_MS = 60_000;

const TIMEOUTS = {
  connecting: 'Timeout connecting to the MASTER...',
  handshake: 'Timeout connecting to the MASTER...',
  sync: "Timeout receiving bulk data from MASTER... If the problem persists try to set the 'repl-timeout' parameter in redis.conf to a larger value.",
  connected: 'MASTER timeout: no data nor PING received...',
};

/** A replica's tie to one master. It dials until it is in step, and again whenever the connection is lost. */
export class MasterLink {
  readonly owner: Replication;
  readonly host: Bytes;
  readonly port: number;
  /** As `ROLE` names it. `connect` is between attempts. */
  state: 'connect' | keyof typeof TIMEOUTS = 'connect';
  heardMs = 0;
  /** While connected. */
  client: Client | undefined;
  private readonly server: Server;
  private channels: Channel[] = [];
  private attempt: Steps<Channel | undefined> | undefined;
  private notBeforeMs = 0;
  /** The commands of a transaction, which count only once all have run. */
  private pending = '';

  constructor(owner: Replication, host: Bytes, port: number) {
    this.owner = owner;
    this.server = owner.server;
    this.host = host;
    this.port = port;
  }

  get awaitsSnapshot(): boolean {
    return this.channels.length > 1;
  }

  /** The part of the stream that has come during a full synchronisation. */
  get gatheredBytes(): number {
    return this.awaitsSnapshot ? this.channels[0]!.bufferedBytes : 0;
  }

  get unappliedBytes(): number {
    return this.pending.length + (this.client?.decoder.bufferedBytes ?? 0);
  }

  get silentSeconds(): number {
    return Math.floor(this.server.nowMs / 1000) - Math.floor(this.heardMs / 1000);
  }

  dial(verb: 'Connecting' | 'Reconnecting' = 'Connecting', remark = ''): void {
    const { log } = this.owner;
    log.notice(`${verb} to MASTER ${this.host}:${this.port}${remark}`);
    if (!LOOPBACK.test(this.host)) {
      log.warn('Unable to connect to MASTER: Network is unreachable');
      return;
    }
    this.state = 'connecting';
    this.heardMs = this.server.nowMs;
    this.attempt = new Handshake(this).run();
    log.notice('MASTER <-> REPLICA sync started');
  }

  openChannel(): Channel {
    const channel = new Channel(this.server.process, this.port, (bytes) => {
      this.hear(bytes);
      this.proceed();
    });
    this.channels.push(channel);
    return channel;
  }

  /** Ends the connection, or the attempt at one. */
  hangUp(): void {
    const { client } = this;
    this.state = 'connect';
    this.attempt = undefined;
    this.client = undefined;
    this.pending = '';
    for (const { socket } of this.channels.splice(0)) socket.close();
    if (client === undefined) return;
    this.server.disconnect(client);
    this.owner.downSinceMs = this.server.nowMs;
    this.report('link-down', 'Connection with master lost.');
    this.owner.log.notice('Caching the disconnected master state.');
  }

  reconnect(): void {
    const remark = this.state === 'connected' ? '' : ' after failure';
    this.hangUp();
    this.dial('Reconnecting', remark);
  }

  /** Once a second. */
  tick(): void {
    const { server, state } = this;
    if (server.saving.loading !== undefined) {
      this.heardMs = server.nowMs;
      this.channels[0]?.socket.send('\n');
    } else if (state === 'connect') {
      if (server.nowMs >= this.notBeforeMs) this.dial();
    } else if (this.silentSeconds > server.settings['repl-timeout']) {
      this.owner.log.warn(TIMEOUTS[state]);
      this.reconnect();
    } else if (state === 'connected') this.acknowledge();
    else if (state === 'sync') this.proceedSoon();
  }

  acknowledge(): void {
    const { offset, syncedOffset } = this.owner;
    const synced = syncedOffset === undefined ? [] : ['FACK', String(syncedOffset)];
    this.client?.append(encodeCommand(['REPLCONF', 'ACK', String(offset), ...synced]));
    this.server.noteSent(this.port, 'heartbeat');
  }

  /** Replicas of this replica get the very same bytes, so that offsets agree along the whole chain. */
  applied(client: Client, args: readonly Bytes[]): void {
    if (client !== this.client) return;
    this.pending += encodeCommand(args);
    if (client.transaction !== undefined) return;
    const { history, replicas } = this.owner;
    history.db = client.db.index;
    replicas.feed(this.pending, args[0] === 'ping' || args[0] === 'REPLCONF' ? 'heartbeat' : 'write');
    this.pending = '';
  }

  /** A fault that only the simulation has must not leave a replica that differs and claims to be in step. */
  commandFailed({ command }: Call, text: Bytes): void {
    const { owner } = this;
    owner.log.warn(
      `== CRITICAL == This replica is sending an error to its master: '${text}' after processing the command '${command.name}'`,
    );
    if (!text.startsWith('ERR Keydojo')) return;
    owner.discardHistory();
    this.client?.drop();
  }

  report(kind: NodeEventKind, text: string): void {
    this.owner.log.notice(text);
    this.server.announce({ kind, text, aboutPort: this.port });
  }

  /** A failure that the next attempt would only repeat. */
  setback(reason: string): SyncFailure {
    this.notBeforeMs = this.server.nowMs + SETBACK_MS;
    return new SyncFailure(`Failed trying to load the MASTER synchronization DB from disk: ${reason}`);
  }

  proceedSoon(): void {
    this.server.process.after(0, () => this.proceed());
  }

  /** Takes the attempt as far as it can go. It must be the last thing in an event. */
  private proceed(): void {
    try {
      const step = this.attempt?.next();
      if (step?.value instanceof Channel) this.begin(step.value);
      else if (step?.value !== undefined) {
        this.server.process.clock.pauseFor(step.value, () => this.proceed());
        return;
      }
    } catch (error) {
      if (!(error instanceof SyncFailure)) throw error;
      this.owner.log[error.level](error.message);
      this.hangUp();
    }
    this.server.dispatcher.run();
  }

  private begin(channel: Channel): void {
    const { server, owner } = this;
    const { socket } = channel;
    for (const other of this.channels.splice(0)) if (other !== channel) other.socket.close();
    const client = server.takeCommandsFrom(socket);
    Object.assign(client, { link: 'master', authenticated: true });
    client.db = server.databases[owner.history.db] ?? client.db;
    client.decoder.feed(channel.rest());
    server.dispatcher.wake(client);
    const { onData } = socket;
    socket.onData = (bytes) => {
      this.hear(bytes.length);
      onData(bytes);
    };
    Object.assign(this, { client, state: 'connected', attempt: undefined, heardMs: server.nowMs });
    owner.downSinceMs = undefined;
    server.announce({ kind: 'link-up', text: 'master_link_status:up', aboutPort: this.port });
    if (socket.open) this.acknowledge();
    else server.after(0, () => server.disconnect(client));
  }

  private hear(bytes: number): void {
    this.heardMs = this.server.nowMs;
    this.owner.peakGatheredBytes = Math.max(this.owner.peakGatheredBytes, this.gatheredBytes);
    if (this.state === 'sync' || this.state === 'connected') this.server.stats.replication.inputBytes += bytes;
  }
}
