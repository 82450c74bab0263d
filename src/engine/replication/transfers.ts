import type { Bytes } from '../../resp/bytes.ts';
import { ID_DIGITS } from '../diagnostics/identity.ts';
import type { Outcome } from '../persistence/child.ts';
import { Persistence } from '../persistence/persistence.ts';
import type { Snapshot } from '../persistence/snapshot.ts';
import { encodeFile } from '../rdb/file.ts';
import type { Server } from '../server.ts';
import type { Replica } from './replica.ts';
import type { Replication } from './replication.ts';

/** How a replica is to get its snapshot. Those that agree share one fork. */
type Route = 'disk' | 'replicas sockets' | 'replicas sockets (rdb-channel)';

/** A master's side of full synchronisations: it forks when it can, and sends the snapshot. */
export class Transfers {
  private readonly owner: Replication;
  private readonly server: Server;
  private readonly queuedSinceMs = new WeakMap<Replica, number>();

  constructor(owner: Replication) {
    this.owner = owner;
    this.server = owner.server;
  }

  enqueue(replica: Replica): void {
    const { server } = this;
    const { log } = this.owner;
    const { child } = server.feature(Persistence);
    replica.stage = 'queued';
    this.queuedSinceMs.set(replica, server.nowMs);
    if (child?.purpose === 'RDB') {
      const reason = child.diskless
        ? 'Current BGSAVE has socket target'
        : "Can't attach the replica to the current BGSAVE";
      log.notice(`${reason}. Waiting for next BGSAVE for SYNC`);
    } else if (this.routeOf(replica) !== 'disk' && server.settings['repl-diskless-sync-delay'] > 0) {
      log.notice('Delay next BGSAVE for diskless SYNC');
    } else if (child !== undefined) {
      log.notice('No BGSAVE in progress, but another BG operation is active. BGSAVE for replication delayed');
    } else this.start(replica);
  }

  /** The delay lets more replicas arrive, since none can join a transfer that has begun. */
  startIfDue(): void {
    const { settings, nowMs, saving, busyScript } = this.server;
    const queued = this.owner.replicas.attached.filter(({ stage }) => stage === 'queued');
    const [oldest] = queued;
    if (oldest === undefined || saving.persistence?.child !== undefined || busyScript !== undefined) return;
    const waitedSeconds = Math.floor(nowMs / 1000) - Math.floor(this.queuedSinceMs.get(oldest)! / 1000);
    const enough = settings['repl-diskless-sync-max-replicas'] || Number.POSITIVE_INFINITY;
    const waits = settings['repl-diskless-sync'] && waitedSeconds < settings['repl-diskless-sync-delay'];
    if (!waits || queued.length >= enough) this.start(oldest);
  }

  private routeOf({ owner, capabilities, filter }: Replica): Route {
    if (owner !== undefined) return 'replicas sockets (rdb-channel)';
    const diskless = this.server.settings['repl-diskless-sync'] || filter !== undefined;
    return diskless && capabilities.has('eof') ? 'replicas sockets' : 'disk';
  }

  private start(first: Replica): void {
    const { log, replicas } = this.owner;
    const persistence = this.server.feature(Persistence);
    const route = this.routeOf(first);
    const batch = replicas.attached.filter((each) => each.stage === 'queued' && this.routeOf(each) === route);
    log.notice(`Starting BGSAVE for SYNC with target: ${route}`);
    replicas.mustSelect = true;
    for (const replica of batch) this.beginStream(replica);
    const child = route === 'disk' ? persistence.snapshots.saveInBackground() : persistence.forkForSockets();
    if (route !== 'disk') {
      const target = route === 'replicas sockets' ? 'parent process pipe' : 'replica socket';
      log.notice(`Background RDB transfer started by pid ${child.pid} to ${target}`);
    }
    child.onEnd = (outcome) => this.finish(batch, route, outcome);
  }

  /** Whatever is written from now on is not in the snapshot. */
  private beginStream(replica: Replica): void {
    const { history, log } = this.owner;
    replica.stage = 'forked';
    if (!replica.oldProtocol) replica.client.append(`+FULLRESYNC ${history.id} ${history.offset}\r\n`);
    if (replica.owner === undefined) return;
    replica.owner.stage = 'overlapping';
    log.notice(`Starting to deliver RDB and replication stream to replica: ${replica.name}`);
  }

  private finish(batch: readonly Replica[], route: Route, outcome: Outcome | undefined): void {
    const { log } = this.owner;
    const left = batch.filter(({ client }) => !client.closing);
    if (outcome === undefined || 'obstacle' in outcome) {
      for (const { client, owner } of left) {
        log.warn('SYNC failed. BGSAVE child returned an error');
        client.drop();
        owner?.client.drop();
      }
      return;
    }
    if (route === 'replicas sockets') {
      log.notice(`Diskless rdb transfer, done reading from pipe, ${left.length} replicas still up.`);
    }
    // Redis looks for ended children only `hz` times a second. A child that writes to the replica itself is long done by then.
    const reap = (): void => log.notice('Background RDB transfer terminated with success');
    if (route === 'replicas sockets') reap();
    else if (route !== 'disk') this.server.after(Math.ceil(1e6 / this.server.settings.hz), reap);
    const files = new Map<string | undefined, Bytes>();
    for (const replica of left) {
      const content = replica.filter?.join();
      if (!files.has(content)) files.set(content, this.encode(outcome.snapshot, replica));
      this.send(replica, route, files.get(content)!);
    }
    this.startIfDue();
  }

  private encode(snapshot: Snapshot, { filter }: Replica): Bytes {
    const librarySources = filter?.length === 0 ? [] : snapshot.librarySources;
    const databases = filter === undefined ? snapshot.databases : [];
    return encodeFile({ ...snapshot, librarySources, databases }, this.server.settings);
  }

  /** A file has a length. A child that writes as it goes knows none, and ends with a mark that it announced. */
  private send(replica: Replica, route: Route, file: Bytes): void {
    const { server } = this;
    const { log, replicas } = this.owner;
    const { client, name } = replica;
    const mark = route === 'disk' ? '' : server.process.random.hex(ID_DIGITS);
    const framed = `$${mark === '' ? file.length : `EOF:${mark}`}\r\n${file}${mark}`;
    client.sendAtOnce(framed);
    client.hasSnapshotToRead = true;
    server.stats.replication.outputBytes += framed.length;
    server.noteSent(replica.port, 'snapshot');
    replica.heardMs = server.nowMs;
    replica.stage = 'loading';
    if (replica.wantsOnlySnapshot) {
      if (replica.owner === undefined)
        log.notice(`RDB transfer completed, rdb only replica (${name}) should be disconnected asap`);
      client.closeAfterReply();
      return;
    }
    if (route !== 'disk') {
      log.notice(
        `Streamed RDB transfer with replica ${name} succeeded (socket). Waiting for REPLCONF ACK from replica to enable streaming`,
      );
    } else if (replica.oldProtocol) replica.goOnline();
    log.notice(`Synchronization with replica ${name} succeeded`);
    replicas.countGood();
  }
}
