import { resolveCommand } from '../../catalog/commands.ts';
import type { Bytes } from '../../resp/bytes.ts';
import { ProtocolError } from '../../resp/input-buffer.ts';
import { RequestDecoder } from '../../resp/request-decoder.ts';
import { Call } from '../call.ts';
import { Client } from '../client.ts';
import { CommandError } from '../errors.ts';
import { MAX_TRANSFER_BYTES } from '../limits.ts';
import type { Effect } from '../observer.ts';
import { REDIS_VERSION, type Server } from '../server.ts';
import { REPLAYED_COMMAND_US, transferUs } from './costs.ts';
import { Manifest } from './manifest.ts';
import type { Persistence } from './persistence.ts';
import { StartFailure } from './shutdown.ts';
import { Snapshot } from './snapshot.ts';
import { snapshotPath } from './snapshots.ts';

const LIMITS = { maxBulkBytes: MAX_TRANSFER_BYTES, authenticated: true };

const seconds = (durationUs: number): string => `${(durationUs / 1e6).toFixed(3)} seconds`;

/** Reads files into a server in an instant, and keeps account of how long that would have taken. */
export class Loader {
  durationUs = 0;
  private bytes = 0;
  /** Log lines for when that time has passed. */
  private readonly closingLines: string[] = [];
  private readonly persistence: Persistence;
  private readonly server: Server;

  constructor(persistence: Persistence) {
    this.persistence = persistence;
    this.server = persistence.server;
  }

  /** With `appendonly yes` the RDB file is not even looked at. Throws `StartFailure`. */
  load(): Promise<void> {
    return this.unobserved(() => (this.server.settings.appendonly ? this.loadAppendOnly() : this.loadRdb()));
  }

  /** Loads a master's snapshot into a replica that has no keys. Throws `StartFailure`. */
  loadReceived(snapshot: Snapshot): Promise<void> {
    return this.unobserved(async () => {
      if (this.server.scripts !== undefined) await this.runFunctionCommand(['FUNCTION', 'FLUSH', 'SYNC']);
      await this.loadSnapshot(snapshot, 0);
    });
  }

  /** Answers `LOADING` until the time has passed. */
  takeTime(then: () => void): void {
    const { server, persistence } = this;
    const finish = (): void => {
      server.saving.loading = undefined;
      server.saving.plan();
      for (const line of this.closingLines) persistence.log.notice(line);
      then();
    };
    const durationMs = Math.floor(this.durationUs / 1000);
    if (durationMs === 0) finish();
    else {
      server.saving.loading = { sinceMs: server.nowMs, untilMs: server.nowMs + durationMs, bytes: this.bytes };
      server.after(durationMs * 1000, finish);
    }
  }

  private async unobserved(load: () => Promise<void>): Promise<void> {
    const { server } = this;
    const { access, observers } = server;
    Object.assign(server, { access: undefined, observers: [] });
    server.expiry.replaying = true;
    try {
      await load();
    } finally {
      Object.assign(server, { access, observers: [...observers, ...server.observers] });
      server.expiry.replaying = false;
    }
  }

  private async loadRdb(): Promise<void> {
    const { server } = this;
    const snapshot = server.process.disk.readObject(snapshotPath(server.settings));
    if (!(snapshot instanceof Snapshot)) return;
    // A replica leaves expiry to its master.
    const removals = await this.loadSnapshot(snapshot, server.isReplica ? 0 : server.nowMs);
    this.closingLines.push(`DB loaded from disk: ${seconds(this.durationUs)}`);
    if (snapshot.position === undefined) return;
    const { loadReplication } = await import('../replication/start.ts');
    (await loadReplication(server)).restore(snapshot.position, removals);
  }

  private async loadAppendOnly(): Promise<void> {
    const { server, closingLines } = this;
    const { disk } = server.process;
    const manifest = new Manifest(server);
    const base = disk.readObject(manifest.pathOf(manifest.baseName));
    if (base instanceof Snapshot) {
      this.persistence.log.notice('Reading RDB base file on AOF loading...');
      // A later command may still have prolonged a key that looks expired here.
      await this.loadSnapshot(base, 0, 'RDB is base AOF');
      closingLines.push(`DB loaded from base file ${manifest.baseName}: ${seconds(this.durationUs)}`);
      for (const name of manifest.incrementNames) await this.loadIncrement(name, manifest.pathOf(name));
      closingLines.push(`DB loaded from append only file: ${seconds(this.durationUs)}`);
    }
    this.openAppendOnly(manifest);
  }

  private openAppendOnly(manifest: Manifest): void {
    const { server, closingLines, persistence } = this;
    const { disk } = server.process;
    const existing = manifest.incrementNames.at(-1);
    const name = existing ?? manifest.addIncrement();
    const obstacle = existing === undefined || disk.fault === 'read-only' ? disk.obstacle(0) : undefined;
    if (obstacle !== undefined) throw new StartFailure(`Can't open the append-only file ${name}: ${obstacle}`);
    if (manifest.base === 0) {
      const { volume } = persistence;
      manifest.base++;
      disk.replaceWithObject(manifest.pathOf(manifest.baseName), Snapshot.of(server, volume), volume.bytes);
      closingLines.push(`Creating AOF base file ${manifest.baseName} on server start`);
    }
    if (existing === undefined) disk.replace(manifest.pathOf(name), '');
    manifest.store();
    closingLines.push(`${existing === undefined ? 'Creating' : 'Opening'} AOF incr file ${name} on server start`);
    persistence.aof.resume(manifest.pathOf(name), manifest.bytes);
    persistence.aof.baseBytes = disk.sizeOf(manifest.pathOf(manifest.baseName));
  }

  private async loadSnapshot(snapshot: Snapshot, cutoffMs: number, remark?: string): Promise<Effect[]> {
    const { server, persistence } = this;
    const { log } = persistence;
    const { length } = server.databases;
    log.notice(`Loading RDB produced by version ${REDIS_VERSION}`);
    log.notice(`RDB age ${Math.floor(server.nowMs / 1000) - Math.floor(snapshot.takenMs / 1000)} seconds`);
    log.notice(`RDB memory usage when created ${(snapshot.usedMemoryBytes / 2 ** 20).toFixed(2)} Mb`);
    if (remark !== undefined) log.notice(remark);
    if (snapshot.databases.some(({ index }) => index >= length)) {
      throw new StartFailure(
        `FATAL: Data file was created with a Redis server configured to handle more than ${length} databases. Exiting`,
      );
    }
    for (const source of snapshot.librarySources) await this.runFunctionCommand(['FUNCTION', 'LOAD', source]);
    const { loaded, expired, removals } = snapshot.restoreKeys(server, cutoffMs);
    persistence.lastLoad = { loaded, expired };
    server.saving.changes = 0;
    this.durationUs += transferUs(snapshot.volume);
    this.bytes += snapshot.volume.bytes;
    this.closingLines.push(`Done loading RDB, keys loaded: ${loaded}, keys expired: ${expired}.`);
    return removals;
  }

  private async runFunctionCommand(args: readonly Bytes[]): Promise<void> {
    await this.fetchCode(args, '');
    this.replay(new Client(this.server, 0), args);
  }

  private async loadIncrement(name: string, path: string): Promise<void> {
    const { server } = this;
    const text = server.process.disk.read(path) ?? '';
    const client = new Client(server, 0);
    const decoder = new RequestDecoder();
    decoder.feed(text);
    const sinceUs = this.durationUs;
    let transaction: Bytes[][] | undefined;
    let wholeBytes = 0;
    for (let args = next(decoder, name); args !== undefined; args = next(decoder, name)) {
      const command = server.commandFor(args);
      if (args[0] === 'MULTI') transaction = [];
      else if (args[0] === 'EXEC') {
        for (const queued of transaction ?? []) this.replay(client, queued);
        transaction = undefined;
      } else {
        if (command === undefined || !server.handlers.isLoaded(command)) await this.fetchCode(args, name);
        if (transaction === undefined) this.replay(client, args);
        else transaction.push(args);
      }
      if (transaction === undefined) wholeBytes = text.length - decoder.bufferedBytes;
    }
    if (wholeBytes < text.length) this.truncate(name, path, text.slice(0, wholeBytes));
    this.bytes += wholeBytes;
    this.durationUs += transferUs({ keyUnits: 0, bytes: wholeBytes });
    if (text !== '') this.closingLines.push(`DB loaded from incr file ${name}: ${seconds(this.durationUs - sinceUs)}`);
  }

  private truncate(name: string, path: string, whole: string): void {
    const { server, log } = this.persistence;
    if (!server.settings['aof-load-truncated']) {
      throw new StartFailure(
        `Unexpected end of file reading the append only file ${name}. You can: 1) Make a backup of your AOF file, then use ./redis-check-aof --fix <filename.manifest>. 2) Alternatively you can set the 'aof-load-truncated' configuration option to yes and restart the server.`,
      );
    }
    log.warn(`!!! Warning: short read while loading the AOF file ${name}!!!`);
    log.warn(`!!! Truncating the AOF ${name} at offset ${whole.length} !!!`);
    log.warn(`AOF ${name} loaded anyway because aof-load-truncated is enabled`);
    server.process.disk.replace(path, whole);
  }

  /** An empty `fileName` is a snapshot, whose libraries load whatever `rename-command` says. */
  private async fetchCode(args: readonly Bytes[], fileName: string): Promise<void> {
    const command = fileName === '' ? resolveCommand(args) : this.server.commandFor(args);
    if (command === undefined) {
      throw new StartFailure(`Unknown command '${args[0]}' reading the append only file ${fileName}`);
    }
    if (!this.server.handlers.isLoaded(command)) await this.server.handlers.load(command);
    if (!this.server.handlers.isSimulated(command)) {
      throw new StartFailure(`Keydojo could not load the code for '${command.name}'. The files are untouched.`);
    }
  }

  private replay(client: Client, args: readonly Bytes[]): void {
    const { server } = this;
    const call = new Call(client, server.commandFor(args) ?? resolveCommand(args)!, args, true);
    try {
      server.handlers.of(call.command)(call);
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      this.persistence.log.warn(
        `== CRITICAL == This server is sending an error to its AOF-loading-client: '-${error.message}' after processing the command '${call.command.name}'`,
      );
    }
    this.durationUs += REPLAYED_COMMAND_US + call.durationUs;
  }
}

function next(decoder: RequestDecoder, fileName: string): Bytes[] | undefined {
  try {
    return decoder.next(LIMITS);
  } catch (error) {
    if (!(error instanceof ProtocolError)) throw error;
    throw new StartFailure(
      `Bad file format reading the append only file ${fileName}: make a backup of your AOF file, then use ./redis-check-aof --fix <filename.manifest>`,
    );
  }
}
