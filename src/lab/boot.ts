import { CONF_PATH } from '../engine/persistence/conf-lines.ts';
import { ServerLog } from '../engine/persistence/log.ts';
import { startFromDisk } from '../engine/persistence/start.ts';
import { bytesFromText, bytesToText } from '../resp/bytes.ts';
import { ControlError } from './controls/control.ts';
import { sentenceAbout } from './naming.ts';
import type { LabNode, Nodes } from './nodes.ts';

export function storeConf({ server }: LabNode, conf: string): void {
  server.process.disk.systemFiles.set(CONF_PATH, bytesFromText(conf));
}

export function storedConf({ server }: LabNode): string | undefined {
  const conf = server.process.disk.systemFiles.get(CONF_PATH);
  return conf === undefined ? undefined : bytesToText(conf);
}

/** Gives a blank server its `redis.conf` and its data. Throws `ControlError` if that ends the process. */
export async function boot(node: LabNode): Promise<void> {
  const start = node.kind === 'sentinel' ? (await import('../engine/sentinel/start.ts')).startSentinel : startFromDisk;
  const failure = await start(node.server);
  if (failure === undefined) return;
  const reason = bytesToText(failure.join('\n'));
  throw new ControlError(sentenceAbout(node, `did not start:\n${reason}`, `가 시작되지 않았습니다.\n${reason}`));
}

/** The old server must be dead. */
export function reboot(nodes: Nodes, node: LabNode): Promise<void> {
  // It may not have written its first lines yet.
  node.server.feature(ServerLog);
  nodes.renew(node);
  return boot(node);
}
