import { encodeCommand } from '../../resp/encode.ts';
import type { Timer } from '../../world/process.ts';
import type { Call } from '../call.ts';
import type { Client } from '../client.ts';
import type { Effect, Observer } from '../observer.ts';
import type { Server } from '../server.ts';
import { FSYNC_US, WRITE_CALL_US } from './costs.ts';
import type { Persistence } from './persistence.ts';
import { exit } from './shutdown.ts';

const MULTI = encodeCommand(['MULTI']);
const EXEC = encodeCommand(['EXEC']);
const SECOND_US = 1e6;

/** Appends every write to a file before its reply leaves, and syncs the file as `appendfsync` says. */
export class AppendOnlyFile implements Observer {
  /** While `starting`, the first rewrite has not finished, and a crash leaves nothing of this file. */
  state: 'off' | 'starting' | 'on' = 'off';
  /** Not yet handed to the kernel. */
  buffer = '';
  currentBytes = 0;
  /** The size after the last rewrite, against which growth is measured. */
  baseBytes = 0;
  path: string | undefined;
  /** Those whose latest writes are not synced yet. */
  private readonly writers = new Set<Client>();
  private readonly owner: Persistence;
  private readonly server: Server;
  private selected = -1;
  private unsynced = false;
  private lastSyncUs: number;
  private syncTimer: Timer | undefined;
  private retrying = false;

  constructor(owner: Persistence) {
    this.owner = owner;
    this.server = owner.server;
    this.lastSyncUs = owner.server.process.clock.nowUs;
  }

  followSettings(): void {
    const { appendonly } = this.server.settings;
    if (appendonly && this.state === 'off') this.start();
    else if (!appendonly && this.state !== 'off') this.stop();
    else this.planSync();
  }

  /** Goes on with the files that are there. */
  resume(path: string, bytes: number): void {
    this.state = 'on';
    this.path = path;
    this.currentBytes = bytes;
    this.baseBytes = bytes;
    this.server.observe(this, true);
  }

  /** Finishes the present file. Later writes go to this one, or nowhere. */
  switchTo(path: string | undefined): void {
    this.write();
    this.sync();
    // What could not be written is in the snapshot that a first rewrite takes.
    if (this.state !== 'on') this.forgetUnwritten();
    this.path = path;
    this.selected = -1;
  }

  hasSynced(client: Client): boolean {
    return this.state === 'on' && !this.writers.has(client);
  }

  commandRan({ command, client }: Call): void {
    if (command.writes) this.writers.add(this.server.caller ?? client);
  }

  clientReset(client: Client): void {
    if (client.closing) this.writers.delete(client);
  }

  effects(effects: readonly Effect[]): void {
    const kept = effects.filter(({ audience }) => audience !== 'replicas');
    if (this.path === undefined || kept.length === 0) return;
    let text = '';
    for (const { db, args } of kept) {
      if (db !== this.selected) text += encodeCommand(['SELECT', String(db)]);
      this.selected = db;
      text += encodeCommand(args);
    }
    this.buffer += kept.length > 1 ? MULTI + text + EXEC : text;
  }

  beforeReplies(): void {
    if (this.server.saving.appendError === undefined) this.write();
    if (this.unsynced) this.planSync();
    else if (this.state === 'on' && this.buffer === '') this.noteSynced();
  }

  write(): void {
    const { server, buffer, path } = this;
    if (buffer === '' || path === undefined) return;
    const obstacle = server.process.disk.append(path, buffer);
    if (obstacle !== undefined) {
      this.fail(obstacle);
      return;
    }
    if (server.saving.appendError !== undefined) {
      this.owner.log.notice('AOF write error looks solved, Redis can write again.');
    }
    this.forgetUnwritten();
    this.currentBytes += buffer.length;
    this.unsynced = true;
    server.dispatcher.occupy(WRITE_CALL_US, 'aof-write');
    if (this.owner.child === undefined && this.owner.rewriter.isWanted) this.owner.attendIn();
  }

  sync(): void {
    this.syncTimer?.cancel();
    this.syncTimer = undefined;
    // A sync that comes before the planned one must not put off the next.
    this.lastSyncUs = Math.min(this.lastSyncUs, this.server.process.clock.nowUs);
    if (this.path !== undefined) this.server.process.disk.sync(this.path);
    this.unsynced = false;
    if (this.state === 'on' && this.buffer === '') this.noteSynced();
  }

  /** `everysec` syncs in a background thread, at once if the last time was a second ago. */
  planSync(): void {
    const { settings, process, dispatcher, observers } = this.server;
    const spared = settings['no-appendfsync-on-rewrite'] && this.owner.child !== undefined;
    if (!this.unsynced || spared || settings.appendfsync === 'no') return;
    if (settings.appendfsync === 'always') {
      dispatcher.occupy(FSYNC_US, 'fsync');
      for (const observer of observers) observer.stalled?.('aof-fsync-always', FSYNC_US);
      this.sync();
    } else if (this.syncTimer === undefined) {
      this.lastSyncUs = Math.max(this.lastSyncUs + SECOND_US, process.clock.nowUs);
      this.syncTimer = this.server.after(this.lastSyncUs + FSYNC_US - process.clock.nowUs, () => this.sync());
    }
  }

  private start(): void {
    const { owner, server } = this;
    this.state = 'starting';
    server.observe(this, true);
    owner.rewriter.kill();
    owner.rewriter.request(server.dispatcher.thread.call?.nested ?? false);
  }

  stop(): void {
    const { path, state, server } = this;
    if (state === 'off') return;
    this.state = 'off';
    this.switchTo(undefined);
    if (state === 'starting' && path !== undefined) server.process.disk.remove(path);
    server.observe(this, false);
    this.owner.rewriter.kill();
    for (const observer of server.observers) observer.appendOnlyChanged?.(false);
  }

  private noteSynced(): void {
    if (this.writers.size > 0) this.writers.clear();
    for (const observer of this.server.observers) observer.appendOnlyChanged?.(true);
  }

  private forgetUnwritten(): void {
    this.buffer = '';
    this.server.saving.appendError = undefined;
  }

  private fail(obstacle: string): void {
    const { server } = this;
    const { log } = this.owner;
    if (server.saving.appendError === undefined) log.warn(`Error writing to the AOF file: ${obstacle}`);
    server.saving.appendError = obstacle;
    if (server.settings.appendfsync === 'always') {
      log.warn("Can't recover from AOF write error when the AOF fsync policy is 'always'. Exiting...");
      exit(server);
    } else if (!this.retrying) {
      this.retrying = true;
      server.after(SECOND_US, () => {
        this.retrying = false;
        this.write();
      });
    }
  }
}
