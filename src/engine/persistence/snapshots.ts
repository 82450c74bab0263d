import type { Settings } from '../settings.ts';
import { type Child, ChildRecord } from './child.ts';
import { FSYNC_US, transferUs } from './costs.ts';
import type { Persistence } from './persistence.ts';
import { Snapshot } from './snapshot.ts';

export const snapshotPath = ({ dir, dbfilename }: Settings): string => `${dir}/${dbfilename}`;

/** Writes the RDB file, on the server's own thread or in a child. */
export class Snapshots {
  readonly last = new ChildRecord();
  /** A background save is to begin as soon as it can. */
  scheduled = false;
  private readonly owner: Persistence;

  constructor(owner: Persistence) {
    this.owner = owner;
  }

  /** Tells whether it worked. */
  save(): boolean {
    const { server, log, volume } = this.owner;
    const obstacle = server.process.disk.obstacle(volume.bytes);
    if (obstacle !== undefined) {
      this.complain(obstacle, log.pid);
      return false;
    }
    server.dispatcher.occupy(transferUs(volume) + FSYNC_US, 'save');
    this.store(Snapshot.of(server, volume), server.saving.changes, log.pid);
    server.saving.plan();
    return true;
  }

  saveInBackground(): Child {
    const { server, log } = this.owner;
    const { changes } = server.saving;
    this.scheduled = false;
    server.stats.snapshots++;
    const saver = this.owner.fork('RDB', (child, outcome) => {
      this.last.note(child);
      if ('obstacle' in outcome) {
        this.complain(outcome.obstacle, child.pid);
        log.warn('Background saving error');
        server.saving.failedAtMs = child.startedMs;
      } else {
        this.store(outcome.snapshot, changes, child.pid);
        child.reportCopying();
        log.notice('Background saving terminated with success');
      }
    });
    log.notice(`Background saving started by pid ${saver.pid}`);
    return saver;
  }

  startIfDue(): void {
    const { server, log } = this.owner;
    const rule = server.saving.dueRule;
    if (rule !== undefined) log.notice(`${rule.changes} changes in ${rule.seconds} seconds. Saving...`);
    if (rule !== undefined || this.scheduled) this.saveInBackground();
  }

  private store(snapshot: Snapshot, savedChanges: number, pid: number): void {
    const { process, settings, saving, nowMs } = this.owner.server;
    process.disk.replaceWithObject(snapshotPath(settings), snapshot, snapshot.volume.bytes);
    this.owner.log.notice('DB saved on disk', pid);
    saving.changes -= savedChanges;
    saving.lastSaveMs = nowMs;
    saving.failedAtMs = undefined;
  }

  private complain(obstacle: string, pid: number): void {
    const { server, log } = this.owner;
    const file = `temp-${pid}.rdb (in server root dir ${server.settings.dir})`;
    if (server.process.disk.fault === 'read-only') {
      log.warn(`Failed opening the temp RDB file ${file} for saving: ${obstacle}`, pid);
    } else log.warn(`Write error while saving DB to the disk(rdbSaveRio): ${obstacle}`, pid);
  }
}
