import { storedConf } from '../boot.ts';
import type { Run } from '../run.ts';
import { displayText } from './display.ts';

const MAX_LOG_LINES = 200;

/** The `redis.conf` on the server's disk. */
export const viewConf = (run: Run): string => storedConf(run) ?? '';

/** The end of the server's log, oldest first. */
export function viewLog({ server }: Run): string[] {
  return server.process.disk.journal.slice(-MAX_LOG_LINES).flatMap((entry) => entry.split('\n').map(displayText));
}
