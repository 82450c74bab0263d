import type { Bytes } from '../../resp/bytes.ts';
import { Configuration, findSetting } from '../config/configuration.ts';
import { ID_DIGITS } from '../diagnostics/identity.ts';
import { applyConf, ConfError } from '../persistence/conf.ts';
import { CONF_PATH, confLines } from '../persistence/conf-lines.ts';
import { StartFailure } from '../persistence/shutdown.ts';
import { failStart } from '../persistence/start.ts';
import type { Server } from '../server.ts';
import { readConf } from './conf-read.ts';
import { sentinelMode } from './mode.ts';
import { startRounds } from './rounds.ts';
import { Sentinel } from './sentinel.ts';

const DATA_NODE_ROLE = /^(replicaof|slaveof|cluster-enabled)$/;

/**
 * Makes a Sentinel of a server that was just made, from the conf on its host's disk. The world must not run meanwhile.
 * If that fails the process ends, and this gives the lines that say why.
 */
export async function startSentinel(server: Server): Promise<string[] | undefined> {
  const sentinel = server.feature(Sentinel);
  const conf = server.process.disk.systemFiles.get(CONF_PATH);
  server.startsFromDisk = true;
  server.mode = sentinelMode(sentinel);
  try {
    if (conf === undefined) throw new StartFailure('Sentinel needs config file on disk to save state. Exiting...');
    server.configFile = CONF_PATH;
    configure(sentinel, conf);
  } catch (error) {
    return failStart(server, error);
  }
  if (sentinel.id === '') {
    sentinel.id = server.random.hex(ID_DIGITS);
    sentinel.save();
  }
  sentinel.log.notice(`Sentinel ID is ${sentinel.id}`);
  for (const { master, options } of sentinel.groups.values()) {
    sentinel.events.about('+monitor', master, `quorum ${options.quorum}`);
  }
  startRounds(sentinel);
  return undefined;
}

function configure(sentinel: Sentinel, conf: Bytes): void {
  const { server } = sentinel;
  const lines = confLines(conf);
  const role = lines.find(({ name, values }) => DATA_NODE_ROLE.test(name) && !/^no$/i.test(values?.[0] ?? ''));
  if (role !== undefined) throw new ConfError(role, `Keydojo does not simulate '${role.name}' on a Sentinel`);
  // A Sentinel is there to be reached by others, so its default differs.
  server.feature(Configuration).write(findSetting('protected-mode')!, 'no', 'no');
  // Blank lines stand in for the Sentinel's own, so that errors give the right line numbers.
  const lateFailure = applyConf(server, lines.map(({ name, text }) => (name === 'sentinel' ? '' : text)).join('\n'));
  readConf(
    sentinel,
    lines.filter(({ name }) => name === 'sentinel'),
  );
  sentinel.log.announceStart();
  if (lateFailure.length > 0) throw new StartFailure(lateFailure.join('\n'));
}
