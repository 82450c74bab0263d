import type { Run } from '../run.ts';
import type { ModelDatabase } from './model-database.ts';

/** Totals that only grow, until the server restarts or its statistics are reset. */
export interface Counters {
  hits: number;
  misses: number;
  evictions: number;
  databaseReads: number;
  databaseWrites: number;
}

/** All absent while the server is down. */
export interface Levels {
  readonly usedBytes?: number;
  readonly rssBytes?: number;
  /** Absent without a limit. */
  readonly maxmemoryBytes?: number;
  readonly connections?: number;
}

export function readCounters({ server, app }: Run, model: ModelDatabase): Counters {
  return {
    hits: server.stats.keyspaceHits,
    misses: server.stats.keyspaceMisses,
    evictions: server.stats.evictedKeys,
    databaseReads: model.queries.reads + (app?.queries.reads ?? 0),
    databaseWrites: model.queries.writes + (app?.queries.writes ?? 0),
  };
}

export function readLevels({ server, serverIsUp }: Run): Levels {
  if (!serverIsUp) return {};
  return {
    usedBytes: server.memory.usedBytes,
    rssBytes: server.memory.residentBytes,
    maxmemoryBytes: server.settings.maxmemory || undefined,
    connections: server.clients.size,
  };
}

export const databaseQueue = ({ app }: Run, model: ModelDatabase): number =>
  model.queued + (app?.fleet.database?.queued ?? 0);
