import type { Reply } from '../../resp/reply.ts';
import type { Fields } from '../diagnostics/info-keyspace.ts';
import type { ReplicationFacts } from '../node-facts.ts';
import type { MasterLink } from './master-link.ts';
import type { Replication } from './replication.ts';

export function infoFields(replication: Replication): Fields {
  const { link, replicas, history, failover, server } = replication;
  const { settings } = server;
  const { backlog } = history;
  const lines = replicas.listed.map(({ ip, port, state, acknowledgedOffset, isOnline, lagSeconds }, at) => [
    `slave${at}`,
    `ip=${ip},port=${port},state=${state},offset=${acknowledgedOffset},lag=${isOnline ? lagSeconds : 0}`,
  ]);
  const countsGood = settings['min-replicas-to-write'] > 0 && settings['min-replicas-max-lag'] > 0;
  return {
    role: link === undefined ? 'master' : 'slave',
    ...(link && linkFields(link)),
    connected_slaves: lines.length,
    ...(countsGood && { min_slaves_good_slaves: replicas.good }),
    ...Object.fromEntries(lines),
    master_failover_state: failover.state,
    master_replid: history.id,
    master_replid2: history.parentId,
    master_repl_offset: history.offset,
    second_repl_offset: history.parent?.endOffset ?? -1,
    repl_backlog_active: Number(backlog !== undefined),
    repl_backlog_size: settings['repl-backlog-size'],
    repl_backlog_first_byte_offset: backlog?.firstOffset ?? 0,
    repl_backlog_histlen: backlog?.length ?? 0,
  };
}

function linkFields(link: MasterLink): Fields {
  const { server, resumable, offset, downSinceMs } = link.owner;
  const { settings, nowMs } = server;
  const isUp = link.state === 'connected';
  const appliedOffset = resumable ? offset : 1;
  const downSeconds = downSinceMs === undefined ? -1 : Math.floor(nowMs / 1000) - Math.floor(downSinceMs / 1000);
  return {
    master_host: link.host,
    master_port: link.port,
    master_link_status: isUp ? 'up' : 'down',
    master_last_io_seconds_ago: isUp ? link.silentSeconds : -1,
    master_sync_in_progress: Number(link.state === 'sync'),
    slave_read_repl_offset: appliedOffset + link.unappliedBytes,
    slave_repl_offset: appliedOffset,
    replica_full_sync_buffer_size: link.gatheredBytes,
    replica_full_sync_buffer_peak: link.owner.peakGatheredBytes,
    ...(link.state === 'sync' && { master_sync_last_io_seconds_ago: link.silentSeconds }),
    ...(!isUp && { master_link_down_since_seconds: downSeconds }),
    slave_priority: settings['replica-priority'],
    slave_read_only: Number(settings['replica-read-only']),
    replica_announced: Number(settings['replica-announced']),
  };
}

export function roleReply({ link, offset, replicas }: Replication): Reply {
  if (link !== undefined) return ['slave', link.host, link.port, link.state, link.state === 'connected' ? offset : -1];
  const online = replicas.listed.filter(({ isOnline }) => isOnline);
  return ['master', offset, online.map(({ ip, port, acknowledgedOffset }) => [ip, `${port}`, `${acknowledgedOffset}`])];
}

export function factsOf({ link, history, replicas }: Replication): ReplicationFacts {
  const isSyncing = link?.state === 'sync' || link?.awaitsSnapshot;
  return {
    id: history.id,
    offset: history.offset,
    ...(link && { master: { port: link.port, link: link.client ? 'up' : isSyncing ? 'syncing' : 'down' } }),
    replicas: replicas.listed.map(({ port, isOnline, acknowledgedOffset }) => ({
      port,
      online: isOnline,
      acknowledgedOffset,
    })),
  };
}
