import type { Bytes } from '../../resp/bytes.ts';
import { CommandError } from '../errors.ts';
import { KeyTable } from '../keyspace/key-table.ts';
import { Loader } from '../persistence/load.ts';
import { Persistence } from '../persistence/persistence.ts';
import { StartFailure } from '../persistence/shutdown.ts';
import { Snapshot } from '../persistence/snapshot.ts';
import { snapshotPath } from '../persistence/snapshots.ts';
import { DamagedData } from '../rdb/binary.ts';
import { decodeFile } from '../rdb/file.ts';
import type { Server } from '../server.ts';
import { freeingUs } from '../time/costs.ts';
import { type Steps, SyncFailure } from './channel.ts';
import type { MasterLink } from './master-link.ts';

/** Puts a master's snapshot in place of all the data. Clients get `LOADING` for as long as that would take. */
export function* loadFromMaster(link: MasterLink, file: Bytes): Steps {
  const { server, log, history } = link.owner;
  while (server.busyScript !== undefined || server.saving.loading !== undefined) yield;
  const persistence = server.feature(Persistence);
  const obstacle = server.process.disk.obstacle(file.length);
  if (obstacle !== undefined) {
    throw new SyncFailure(
      `Write error or short write writing to the DB dump file needed for MASTER <-> REPLICA synchronization: ${obstacle}`,
    );
  }
  const snapshot = read(link, file);
  persistence.aof.stop();
  stopSaving(persistence);
  link.owner.discardHistory();
  log.notice('MASTER <-> REPLICA sync: Loading DB in memory');
  server.process.disk.replaceWithObject(snapshotPath(server.settings), snapshot, file.length);
  log.notice('MASTER <-> REPLICA sync: Flushing old data');
  const loader = new Loader(persistence);
  empty(server, loader);
  let failure: unknown;
  yield loader.loadReceived(snapshot).catch((error) => {
    failure = error;
  });
  if (failure !== undefined) {
    persistence.aof.followSettings();
    throw failure instanceof StartFailure ? link.setback(failure.message) : failure;
  }
  history.adopt(snapshot.position!);
  link.owner.resumable = true;
  loader.takeTime(() => {
    link.report('full-sync', 'MASTER <-> REPLICA sync: Finished with success');
    if (server.settings.appendonly) log.notice('MASTER <-> REPLICA sync: Starting AOF after a successful sync');
    persistence.aof.followSettings();
    link.proceedSoon();
  });
  while (server.saving.loading !== undefined) yield;
}

/** All nodes share the tab's memory, so a copy that would not fit is refused before the old data goes. */
function read(link: MasterLink, file: Bytes): Snapshot {
  const { settings, budget, memory } = link.owner.server;
  try {
    const data = decodeFile(file, settings, budget);
    budget.check(data.usedMemoryBytes - memory.usedBytes);
    const keyUnits = data.databases.reduce((count, { keys }) => count + keys.length, 0);
    return new Snapshot(data, { keyUnits, bytes: file.length });
  } catch (error) {
    throw error instanceof CommandError || error instanceof DamagedData ? link.setback(error.message) : error;
  }
}

function stopSaving(persistence: Persistence): void {
  const pid = persistence.killChild('RDB')?.pid;
  if (pid === undefined) return;
  persistence.log.notice(
    `Replica is about to load the RDB file received from the master, but there is a pending RDB child running. Killing process ${pid} and removing its temp file to avoid any race`,
  );
}

function empty({ databases, settings }: Server, loader: Loader): void {
  for (const db of databases) {
    if (!settings['replica-lazy-flush'])
      for (const value of db.table.values) loader.durationUs += freeingUs(value, false);
    db.replaceTable(new KeyTable());
  }
}
