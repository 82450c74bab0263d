import { isBlocked } from '../clients/describe.ts';
import { Tracking } from '../clients/tracking.ts';
import { usageForIdleSeconds } from '../keyspace/usage.ts';
import { Broker } from '../pubsub/broker.ts';
import { REDIS_VERSION, type Server } from '../server.ts';
import { ID_DIGITS, identifier, processId } from './identity.ts';
import { commandStats, errorStats, latencyStats } from './info-commands.ts';
import { type Fields, keySizes, keyspace } from './info-keyspace.ts';
import { defragCounters, evictionCounters, memorySection } from './info-memory.ts';
import { persistenceSection } from './info-persistence.ts';
import { preciseTime } from './monitors.ts';

const sum = <T>(items: Iterable<T>, count: (item: T) => number | boolean): number =>
  Array.from(items).reduce((total, item) => total + Number(count(item)), 0);

function about(server: Server): Fields {
  const [seconds, microseconds] = preciseTime(server);
  const shutdownMs = server.replication?.shutdown.leftMs;
  const uptimeSeconds = Math.floor((server.nowMs - server.startedMs) / 1000);
  return {
    redis_version: REDIS_VERSION,
    redis_git_sha1: '00000000',
    redis_git_dirty: 0,
    redis_mode: server.mode?.name ?? 'standalone',
    os: 'Keydojo simulation',
    arch_bits: 64,
    process_id: processId(server),
    process_supervised: 'no',
    run_id: identifier(server, 'run'),
    tcp_port: server.port,
    server_time_usec: seconds * 1e6 + microseconds,
    uptime_in_seconds: uptimeSeconds,
    uptime_in_days: Math.floor(uptimeSeconds / 86_400),
    hz: server.settings.hz,
    configured_hz: server.settings.hz,
    lru_clock: usageForIdleSeconds(server, 0),
    ...(server.realProcess && { executable: server.realProcess.executable }),
    config_file: server.configFile ?? '',
    io_threads_active: 0,
    ...(shutdownMs !== undefined && { shutdown_in_milliseconds: shutdownMs }),
  };
}

function clients(server: Server): Fields {
  const all = [...server.clients.values()];
  const waiters = server.databases.flatMap((db) => [...db.waiters.values()]);
  return {
    connected_clients: sum(all, ({ link }) => link !== 'replica'),
    cluster_connections: server.mode?.name === 'cluster' ? 2 * (server.mode.facts.nodes.length - 1) : 0,
    maxclients: server.settings.maxclients,
    blocked_clients: sum(all, isBlocked),
    tracking_clients: server.feature(Tracking).trackers.size,
    pubsub_clients: sum(all, ({ subscriptions }) => subscriptions > 0),
    watching_clients: sum(all, ({ watched }) => watched.length > 0),
    clients_in_timeout_table: sum(all, ({ blocked }) => blocked?.timer !== undefined),
    total_watched_keys: sum(server.databases, ({ watchers }) => watchers.size),
    total_blocking_keys: waiters.length,
    total_blocking_keys_on_nokey: sum(waiters, (each) => [...each].some(({ blocked }) => blocked?.wait.wakesOnLoss)),
  };
}

function counters(server: Server): Fields {
  const { stats, nowMs } = server;
  const kilobytesPerSecond = (total: 'inputBytes' | 'outputBytes'): string =>
    (stats.rates.perSecond(nowMs, stats, total) / 1024).toFixed(2);
  const { listeners } = server.feature(Broker);
  const { readers, prefixes } = server.feature(Tracking);
  return {
    total_connections_received: stats.connectionsReceived,
    total_commands_processed: stats.commandsProcessed,
    instantaneous_ops_per_sec: Math.floor(stats.rates.perSecond(nowMs, stats, 'commandsProcessed')),
    total_net_input_bytes: stats.inputBytes,
    total_net_output_bytes: stats.outputBytes,
    total_net_repl_input_bytes: stats.replication.inputBytes,
    total_net_repl_output_bytes: stats.replication.outputBytes,
    instantaneous_input_kbps: kilobytesPerSecond('inputBytes'),
    instantaneous_output_kbps: kilobytesPerSecond('outputBytes'),
    rejected_connections: stats.connectionsRejected,
    sync_full: stats.replication.fullSyncs,
    sync_partial_ok: stats.replication.partialSyncs,
    sync_partial_err: stats.replication.refusedPartialSyncs,
    expired_subkeys: stats.expiredFields,
    expired_keys: stats.expiredKeys,
    evicted_keys: stats.evictedKeys,
    evicted_clients: 0,
    evicted_scripts: stats.evictedScripts,
    ...evictionCounters(server),
    keyspace_hits: stats.keyspaceHits,
    keyspace_misses: stats.keyspaceMisses,
    pubsub_channels: listeners.channel.size,
    pubsub_patterns: listeners.pattern.size,
    pubsubshard_channels: listeners.shard.size,
    latest_fork_usec: stats.latestForkUs,
    total_forks: stats.forks,
    migrate_cached_sockets: 0,
    ...defragCounters(server),
    tracking_total_keys: readers.size,
    tracking_total_items: sum(readers.values(), (ids) => ids.size),
    tracking_total_prefixes: prefixes.size,
    total_error_replies: stats.errorReplies,
    client_query_buffer_limit_disconnections: stats.droppedForInput,
    client_output_buffer_limit_disconnections: stats.droppedForOutput,
    acl_access_denied_auth: stats.denials.auth,
    acl_access_denied_cmd: stats.denials.command,
    acl_access_denied_key: stats.denials.key,
    acl_access_denied_channel: stats.denials.channel,
  };
}

function replication(server: Server): Fields {
  if (server.replication !== undefined) return server.replication.info;
  return {
    role: 'master',
    connected_slaves: 0,
    ...(server.lacksReplicas && { min_slaves_good_slaves: 0 }),
    master_failover_state: 'no-failover',
    master_replid: identifier(server, 'replication'),
    master_replid2: '0'.repeat(ID_DIGITS),
    master_repl_offset: 0,
    second_repl_offset: -1,
    repl_backlog_active: 0,
    repl_backlog_size: server.settings['repl-backlog-size'],
    repl_backlog_first_byte_offset: 0,
    repl_backlog_histlen: 0,
  };
}

function cpu({ stats }: Server): Fields {
  const seconds = (stats.busyUs / 1e6).toFixed(6);
  return { used_cpu_user: seconds, used_cpu_user_children: '0.000000', used_cpu_user_main_thread: seconds };
}

/** By title, in Redis's order. A field that the simulation has no figure for is left out. */
export const INFO_SECTIONS: Record<string, (server: Server) => Fields> = {
  Server: about,
  Clients: clients,
  Memory: memorySection,
  Persistence: persistenceSection,
  Threads: (server) => ({ io_thread_0: `clients=${server.clients.size}` }),
  Stats: counters,
  Replication: replication,
  CPU: cpu,
  Modules: () => ({}),
  Commandstats: commandStats,
  Errorstats: errorStats,
  Latencystats: latencyStats,
  Cluster: ({ mode }) => ({ cluster_enabled: Number(mode?.name === 'cluster') }),
  Keyspace: keyspace,
  Keysizes: keySizes,
};
