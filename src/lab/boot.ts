import { CONF_PATH } from '../engine/persistence/conf-lines.ts';
import { ServerLog } from '../engine/persistence/log.ts';
import { startFromDisk } from '../engine/persistence/start.ts';
import { bytesFromText, bytesToText } from '../resp/bytes.ts';
import { ControlError } from './controls/control.ts';
import type { Run } from './run.ts';

export function storeConf(run: Run, conf: string): void {
  run.server.process.disk.systemFiles.set(CONF_PATH, bytesFromText(conf));
}

export function storedConf(run: Run): string | undefined {
  const conf = run.server.process.disk.systemFiles.get(CONF_PATH);
  return conf === undefined ? undefined : bytesToText(conf);
}

/** Gives the lab's new server its `redis.conf` and its data. Throws `ControlError` if that ends the process. */
export async function boot(run: Run): Promise<void> {
  const failure = await startFromDisk(run.server);
  if (failure === undefined) return;
  const reason = bytesToText(failure.join('\n'));
  throw new ControlError({
    en: `The Redis server did not start:\n${reason}`,
    ko: `Redis 서버가 시작되지 않았습니다.\n${reason}`,
  });
}

/** The old server must be dead. */
export function reboot(run: Run): Promise<void> {
  // It may not have written its first lines yet.
  run.server.feature(ServerLog);
  run.restartServer();
  return boot(run);
}
