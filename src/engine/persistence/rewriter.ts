import { type Child, ChildRecord, type Outcome } from './child.ts';
import { Manifest } from './manifest.ts';
import type { Persistence } from './persistence.ts';
import type { Snapshot } from './snapshot.ts';

const FAILURES_BEFORE_BACKOFF = 3;
const MAX_BACKOFF_MINUTES = 60;

/** Replaces the AOF's files with a snapshot, and one file of the writes made since the fork. */
export class Rewriter {
  readonly last = new ChildRecord();
  scheduled = false;
  /** In a row. */
  failures = 0;
  private readonly owner: Persistence;
  private notBeforeMs = 0;

  constructor(owner: Persistence) {
    this.owner = owner;
  }

  get isWanted(): boolean {
    return this.scheduled || this.excessGrowthPercent !== undefined;
  }

  private get excessGrowthPercent(): number | undefined {
    const { aof, server } = this.owner;
    const limit = server.settings['auto-aof-rewrite-percentage'];
    if (aof.state !== 'on' || limit === 0 || aof.currentBytes <= server.settings['auto-aof-rewrite-min-size'])
      return undefined;
    const growth = Math.floor((aof.currentBytes * 100) / Math.max(aof.baseBytes, 1)) - 100;
    return growth >= limit ? growth : undefined;
  }

  /** A fork must not split a transaction, nor run beside another child. */
  request(inTransaction: boolean): 'started' | 'scheduled' | 'failed' {
    this.notBeforeMs = 0;
    if (this.owner.child === undefined && !inTransaction) return this.start() ? 'started' : 'failed';
    this.scheduled = true;
    this.owner.attendIn();
    return 'scheduled';
  }

  startIfDue(): void {
    const { server, log } = this.owner;
    if (!this.isWanted) return;
    if (server.nowMs < this.notBeforeMs) {
      this.owner.attendIn(this.notBeforeMs - server.nowMs);
      return;
    }
    if (!this.scheduled) log.notice(`Starting automatic rewriting of AOF on ${this.excessGrowthPercent}% growth`);
    this.start();
  }

  kill(): void {
    this.scheduled = false;
    const child = this.owner.killChild('AOF rewrite');
    if (child !== undefined) this.owner.log.notice(`Killing running AOF rewrite child: ${child.pid}`);
  }

  private start(): boolean {
    const { server, log, aof } = this.owner;
    this.scheduled = false;
    if (aof.state !== 'off' && !this.openIncrement()) {
      this.noteFailure();
      return false;
    }
    server.stats.rewrites++;
    const { pid } = this.owner.fork('AOF rewrite', (child, outcome) => this.finish(child, outcome));
    log.notice(`Background append only file rewriting started by pid ${pid}`);
    return true;
  }

  private openIncrement(): boolean {
    const { server, log, aof } = this.owner;
    const { disk } = server.process;
    const manifest = new Manifest(server);
    const name = aof.state === 'on' ? manifest.addIncrement() : this.temporaryName;
    // Writes left in the buffer would land in the new file, and be both there and in the snapshot.
    server.flushEffects();
    aof.write();
    const obstacle = server.saving.appendError ?? disk.obstacle(0);
    if (obstacle !== undefined) {
      log.warn(`Can't open the append-only file ${name}: ${obstacle}`);
      return false;
    }
    aof.switchTo(manifest.pathOf(name));
    disk.replace(manifest.pathOf(name), '');
    if (aof.state === 'on') manifest.store();
    log.notice(`Creating AOF incr file ${name} on background rewrite`);
    return true;
  }

  private get temporaryName(): string {
    return `temp-${this.owner.server.settings.appendfilename}.incr`;
  }

  private finish(child: Child, outcome: Outcome): void {
    const { log, aof } = this.owner;
    this.last.note(child);
    if ('obstacle' in outcome) {
      log.warn(`Write error writing append only file on disk: ${outcome.obstacle}`, child.pid);
      log.warn('Background AOF rewrite terminated with error');
      if (aof.state === 'starting') aof.switchTo(undefined);
      this.noteFailure();
      return;
    }
    const temporary = `temp-rewriteaof-bg-${child.pid}.aof`;
    log.notice(`Successfully created the temporary AOF base file ${temporary}`, child.pid);
    child.reportCopying();
    log.notice('Background AOF rewrite terminated with success');
    this.install(outcome.snapshot, temporary);
    this.failures = 0;
    log.notice('Background AOF rewrite finished successfully');
  }

  private install(snapshot: Snapshot, temporary: string): void {
    const { server, log, aof } = this.owner;
    const { disk } = server.process;
    const manifest = new Manifest(server);
    const earlier = manifest.names;
    manifest.base++;
    disk.replaceWithObject(manifest.pathOf(manifest.baseName), snapshot, snapshot.volume.bytes);
    log.notice(`Successfully renamed the temporary AOF base file ${temporary} into ${manifest.baseName}`);
    if (aof.state === 'starting') {
      const name = manifest.addIncrement();
      disk.rename(manifest.pathOf(this.temporaryName), manifest.pathOf(name));
      log.notice(`Successfully renamed the temporary AOF incr file ${this.temporaryName} into ${name}`);
    }
    manifest.increments = aof.state === 'off' ? [] : manifest.increments.slice(-1);
    manifest.store();
    for (const name of earlier.filter((each) => !manifest.names.includes(each)).reverse()) {
      log.notice(`Removing the history file ${name} in the background`);
      disk.remove(manifest.pathOf(name));
    }
    if (aof.state !== 'off') aof.resume(manifest.pathOf(manifest.incrementNames[0]!), manifest.bytes);
  }

  private noteFailure(): void {
    const { server, aof } = this.owner;
    const beyond = ++this.failures - FAILURES_BEFORE_BACKOFF;
    if (beyond >= 0) this.notBeforeMs = server.nowMs + Math.min(1 << Math.min(beyond, 6), MAX_BACKOFF_MINUTES) * 60_000;
    this.scheduled = aof.state === 'starting';
    this.owner.attendIn();
  }
}
