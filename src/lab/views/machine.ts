import { storedConf } from '../boot.ts';
import type { Run } from '../run.ts';
import { displayText } from './display.ts';
import type { NodeQuery } from './keys.ts';

const MAX_LOG_LINES = 200;

/** The `redis.conf` on the server's disk. */
export const viewConf = (run: Run, query?: NodeQuery): string => storedConf(run.nodeAt(query?.port)) ?? '';

/** The end of the server's log, oldest first. */
export function viewLog(run: Run, query?: NodeQuery): string[] {
  const { server } = run.nodeAt(query?.port);
  return server.process.disk.journal.slice(-MAX_LOG_LINES).flatMap((entry) => entry.split('\n').map(displayText));
}
