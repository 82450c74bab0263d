import { asciiLower } from '../../catalog/commands.ts';
import type { Call } from '../call.ts';
import { syntaxError } from '../errors.ts';
import type { Server } from '../server.ts';
import type { Persistence } from './persistence.ts';

export const SHUTDOWN_FAILED = 'ERR Errors trying to SHUTDOWN. Check logs.';

const OPTIONS = ['nosave', 'save', 'now', 'force', 'abort'];

/** In lower case. */
export function shutdownOptions({ args }: Call): Set<string> {
  const given = new Set(args.slice(1).map(asciiLower));
  const conflicts = (given.has('abort') && given.size > 1) || (given.has('save') && given.has('nosave'));
  if (conflicts || [...given].some((word) => !OPTIONS.includes(word))) throw syntaxError();
  return given;
}

/** Ends the process. No further command runs, and no reply leaves. */
export function exit(server: Server): void {
  for (const client of server.clients.values()) client.drop();
  server.process.kill();
  for (const observer of server.observers) observer.exited?.();
}

/** Secures the data and exits. If the data cannot be secured it goes on, unless forced, and gives false. */
export function shutDown(persistence: Persistence, saves: boolean, forced: boolean): boolean {
  const { server, log, aof, snapshots, rewriter } = persistence;
  const giveUp = (reason: string): false => {
    log.warn(`${reason}, can't exit.`);
    log.warn('Errors trying to shut down the server. Check the logs for more information.');
    return false;
  };
  server.replication?.shutdown.seeOff();
  if (persistence.killChild('RDB') !== undefined) log.warn('There is a child saving an .rdb. Killing it!');
  if (persistence.child !== undefined) {
    if (aof.state === 'starting' && !forced) return giveUp('Writing initial AOF');
    if (aof.state === 'starting') log.warn('Writing initial AOF. Exit anyway.');
    log.warn('There is a child rewriting the AOF. Killing it!');
    rewriter.kill();
  }
  if (aof.state !== 'off') {
    log.notice('Calling fsync() on the AOF file.');
    aof.write();
    aof.sync();
  }
  if (saves) {
    log.notice('Saving the final RDB snapshot before exiting.');
    if (!snapshots.save()) {
      if (!forced) return giveUp('Error trying to save the DB');
      log.warn('Error trying to save the DB. Exit anyway.');
    }
  }
  log.warn('Redis is now ready to exit, bye bye...');
  exit(server);
  return true;
}

/** Ends a start that cannot go on. The message is the log's last line. */
export class StartFailure extends Error {}
