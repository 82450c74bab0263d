import type { Server } from '../server.ts';
import type { Fields } from './info-keyspace.ts';

const statusOf = (failed: boolean): string => (failed ? 'err' : 'ok');

export function persistenceSection(server: Server): Fields {
  const { saving, stats, settings } = server;
  const { child, snapshots, rewriter, lastLoad } = saving.persistence ?? {};
  const [saver, rewriting] = child?.purpose === 'RDB' ? [child, undefined] : [undefined, child];
  const copiedBytes = child?.fork.copiedBytes ?? 0;
  const rewriteScheduled = Number(rewriter?.scheduled ?? settings.appendonly);
  return {
    loading: Number(saving.loading !== undefined),
    async_loading: 0,
    current_cow_peak: copiedBytes,
    current_cow_size: copiedBytes,
    current_cow_size_age: 0,
    current_fork_perc: ((child?.progress ?? 0) * 100).toFixed(2),
    current_save_keys_processed: child === undefined ? 0 : Math.floor(child.keyCount * child.progress),
    current_save_keys_total: child?.keyCount ?? 0,
    rdb_changes_since_last_save: saving.changes,
    rdb_bgsave_in_progress: Number(saver !== undefined),
    rdb_last_save_time: Math.floor(saving.lastSaveMs / 1000),
    rdb_last_bgsave_status: statusOf(saving.failedAtMs !== undefined),
    rdb_last_bgsave_time_sec: snapshots?.last.seconds ?? -1,
    rdb_current_bgsave_time_sec: saver?.elapsedSeconds ?? -1,
    rdb_saves: stats.snapshots,
    rdb_last_cow_size: snapshots?.last.copiedBytes ?? 0,
    rdb_last_load_keys_expired: lastLoad?.expired ?? 0,
    rdb_last_load_keys_loaded: lastLoad?.loaded ?? 0,
    aof_enabled: Number(settings.appendonly),
    aof_rewrite_in_progress: Number(rewriting !== undefined),
    aof_rewrite_scheduled: rewriteScheduled,
    aof_last_rewrite_time_sec: rewriter?.last.seconds ?? -1,
    aof_current_rewrite_time_sec: rewriting?.elapsedSeconds ?? -1,
    aof_last_bgrewrite_status: statusOf((rewriter?.failures ?? 0) > 0),
    aof_rewrites: stats.rewrites,
    aof_rewrites_consecutive_failures: rewriter?.failures ?? 0,
    aof_last_write_status: statusOf(saving.appendError !== undefined),
    aof_last_cow_size: rewriter?.last.copiedBytes ?? 0,
    module_fork_in_progress: 0,
    module_fork_last_cow_size: 0,
    ...(settings.appendonly ? appendOnly(server, rewriteScheduled) : {}),
    ...loading(server),
  };
}

function appendOnly({ saving }: Server, rewriteScheduled: number): Fields {
  const aof = saving.persistence?.aof;
  return {
    aof_current_size: aof?.currentBytes ?? 0,
    aof_base_size: aof?.baseBytes ?? 0,
    aof_pending_rewrite: rewriteScheduled,
    aof_buffer_length: aof?.buffer.length ?? 0,
    aof_pending_bio_fsync: 0,
    aof_delayed_fsync: 0,
  };
}

function loading({ saving, nowMs }: Server): Fields {
  if (saving.loading === undefined) return {};
  const { sinceMs, untilMs, bytes } = saving.loading;
  const share = (nowMs - sinceMs) / (untilMs - sinceMs);
  return {
    loading_start_time: Math.floor(sinceMs / 1000),
    loading_total_bytes: bytes,
    loading_loaded_bytes: Math.floor(bytes * share),
    loading_loaded_perc: (share * 100).toFixed(2),
    loading_eta_seconds: Math.ceil((untilMs - nowMs) / 1000),
  };
}
