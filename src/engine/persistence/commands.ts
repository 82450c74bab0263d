import { OK, type Reply, status } from '../../resp/reply.ts';
import { type Call, type Handlers, NO_REPLY } from '../call.ts';
import { flush } from '../commands/generic/databases.ts';
import { CommandError, err } from '../errors.ts';
import { rewriteConf } from './conf-rewrite.ts';
import { Persistence } from './persistence.ts';
import { SHUTDOWN_FAILED, shutDown, shutdownOptions } from './shutdown.ts';

/** `appendonly` may have been switched on while this code was still being fetched. */
function persistenceOf({ server }: Call): Persistence {
  const persistence = server.feature(Persistence);
  if (server.busyScript === undefined) persistence.aof.followSettings();
  return persistence;
}

function refuseSecondSave({ child }: Persistence): void {
  if (child?.purpose === 'RDB') throw err('Background save already in progress');
}

function save(call: Call): Reply {
  const persistence = persistenceOf(call);
  refuseSecondSave(persistence);
  call.server.stats.snapshots++;
  if (!persistence.snapshots.save()) throw new CommandError('ERR');
  return OK;
}

function bgsave(call: Call): Reply {
  const options = call.options(1);
  const mayWait = options.accept('schedule');
  options.end();
  const persistence = persistenceOf(call);
  refuseSecondSave(persistence);
  if (persistence.child === undefined && !call.nested) {
    persistence.snapshots.saveInBackground();
    return status('Background saving started');
  }
  if (!mayWait && !call.nested) {
    throw err(
      "Another child process is active (AOF?): can't BGSAVE right now. Use BGSAVE SCHEDULE in order to schedule a BGSAVE whenever possible.",
    );
  }
  persistence.snapshots.scheduled = true;
  persistence.attendIn();
  return status('Background saving scheduled');
}

function bgrewriteaof(call: Call): Reply {
  const { child, rewriter } = persistenceOf(call);
  if (child?.purpose === 'AOF rewrite') throw err('Background append only file rewriting already in progress');
  const outcome = rewriter.request(call.nested);
  if (outcome !== 'failed') return status(`Background append only file rewriting ${outcome}`);
  throw err("Can't execute an AOF background rewriting. Please check the server logs for more information.");
}

/** With `save` rules the empty data is saved at once, so no restart brings the keys back. */
function flushall(call: Call): Reply {
  const { server } = call;
  flush(call, server.databases);
  // While the AOF is being read, no file may change.
  if (server.expiry.replaying) return OK;
  const persistence = persistenceOf(call);
  if (persistence.killChild('RDB') !== undefined) persistence.log.warn('Background saving terminated by signal 10');
  if (server.settings.save !== '') persistence.snapshots.save();
  return OK;
}

function shutdown(call: Call): Reply {
  const { server } = call;
  const given = shutdownOptions(call);
  const delay = server.replication?.shutdown;
  if (given.has('abort')) {
    if (delay?.abort()) return OK;
    throw err('No shutdown in progress.');
  }
  if (server.busyScript !== undefined && !given.has('nosave')) throw server.busyScript.busyError();
  const persistence = persistenceOf(call);
  const saves = given.has('save') || (server.settings.save !== '' && !given.has('nosave'));
  const finish = (): boolean => shutDown(persistence, saves && server.saving.loading === undefined, given.has('force'));
  persistence.log.notice('User requested shutdown...');
  const waiting = given.has('now') ? undefined : delay?.begin(call, finish);
  if (waiting !== undefined) return waiting;
  if (finish()) return NO_REPLY;
  throw new CommandError(SHUTDOWN_FAILED);
}

function configRewrite(call: Call): Reply {
  const { server } = call;
  if (server.configFile === undefined) throw err('The server is running without a config file');
  const { systemFiles } = server.process.disk;
  systemFiles.set(server.configFile, rewriteConf(server, systemFiles.get(server.configFile) ?? ''));
  persistenceOf(call).log.notice('CONFIG REWRITE executed with success.');
  return OK;
}

export const handlers: Handlers = {
  save,
  bgsave,
  bgrewriteaof,
  flushall,
  shutdown,
  'config|rewrite': configRewrite,
};
