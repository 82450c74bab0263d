import { REDIS_VERSION, type Server } from '../server.ts';
import { Stats } from '../stats.ts';
import { applyConf, ConfError } from './conf.ts';
import { CONF_PATH } from './conf-lines.ts';
import { Loader } from './load.ts';
import { ServerLog } from './log.ts';
import { Persistence } from './persistence.ts';
import { exit, StartFailure } from './shutdown.ts';

/**
 * Gives a server that was just made the settings and the data on its host's disk. The world must not run meanwhile.
 * If that fails the process ends, and this gives the lines that say why.
 */
export async function startFromDisk(server: Server): Promise<string[] | undefined> {
  const { disk } = server.process;
  server.startsFromDisk = true;
  server.ready = false;
  const log = server.feature(ServerLog);
  try {
    const conf = disk.systemFiles.get(CONF_PATH);
    if (conf !== undefined) server.configFile = CONF_PATH;
    const lateFailure = conf === undefined ? [] : applyConf(server, conf);
    log.announceStart();
    if (lateFailure.length > 0) throw new StartFailure(lateFailure.join('\n'));
    await takeRole(server);
    log.notice('Server initialized');
    await load(server.feature(Persistence));
    return undefined;
  } catch (error) {
    return failStart(server, error);
  }
}

/** Logs why a server cannot start, ends its process, and gives those lines. Any other error is thrown on. */
export function failStart(server: Server, error: unknown): string[] {
  if (!(error instanceof ConfError || error instanceof StartFailure)) throw error;
  const lines = error instanceof ConfError ? describe(error) : error.message.split('\n');
  for (const line of lines) {
    if (error instanceof ConfError) server.process.disk.log(line);
    else server.feature(ServerLog).warn(line);
  }
  exit(server);
  return lines;
}

/** It comes before the data, since a replica keeps the expired keys that a master leaves out. */
async function takeRole(server: Server): Promise<void> {
  const { settings } = server;
  if (settings['cluster-enabled']) await (await import('../cluster/start.ts')).startCluster(server);
  else if (settings.replicaof !== '') await (await import('../replication/start.ts')).loadReplication(server);
}

function describe({ line, message }: ConfError): string[] {
  return [
    `*** FATAL CONFIG FILE ERROR (Redis ${REDIS_VERSION}) ***`,
    `Reading the configuration file, at line ${line.number}`,
    `>>> '${line.text}'`,
    message,
  ];
}

async function load(persistence: Persistence): Promise<void> {
  const { server, log } = persistence;
  const loader = new Loader(persistence);
  await loader.load();
  server.stats = Object.assign(new Stats(), { writes: server.stats.writes });
  loader.takeTime(() => {
    log.notice('Ready to accept connections tcp');
    server.ready = true;
    server.replication?.start();
  });
}
