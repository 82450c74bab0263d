import type { Server } from '../../engine/server.ts';
import { isUp } from '../nodes.ts';
import type { Run } from '../run.ts';
import { currentMasters } from '../topologies/masters.ts';
import type { ModelDatabase } from './model-database.ts';

/** Over all nodes. */
export interface Counters {
  hits: number;
  misses: number;
  evictions: number;
  databaseReads: number;
  databaseWrites: number;
}

/** Of the masters together. All absent while none is up. */
export interface Levels {
  readonly usedBytes?: number;
  readonly rssBytes?: number;
  /** Absent without a limit. */
  readonly maxmemoryBytes?: number;
  readonly connections?: number;
}

/** Gives what has been counted since it was last asked. */
export function counterReader(run: Run, model: ModelDatabase): () => Counters {
  // By the object, since a restart or CONFIG RESETSTAT begins a server's counters again in a new one.
  const seen = new WeakMap<object, Partial<Counters>>();
  const read = (): Counters => {
    const grown: Counters = { hits: 0, misses: 0, evictions: 0, databaseReads: 0, databaseWrites: 0 };
    const add = (source: object, now: Partial<Counters>): void => {
      for (const name of Object.keys(now) as (keyof Counters)[])
        grown[name] += now[name]! - (seen.get(source)?.[name] ?? 0);
      seen.set(source, now);
    };
    for (const { stats } of run.nodes.data.map(({ server }) => server))
      add(stats, { hits: stats.keyspaceHits, misses: stats.keyspaceMisses, evictions: stats.evictedKeys });
    add(model, {
      databaseReads: model.queries.reads + (run.app?.queries.reads ?? 0),
      databaseWrites: model.queries.writes + (run.app?.queries.writes ?? 0),
    });
    return grown;
  };
  read();
  return read;
}

export function readLevels(run: Run): Levels {
  const masters = currentMasters(run).filter(isUp);
  if (masters.length === 0) return {};
  const sum = (part: (server: Server) => number): number => masters.reduce((all, { server }) => all + part(server), 0);
  return {
    usedBytes: sum(({ memory }) => memory.usedBytes),
    rssBytes: sum(({ memory }) => memory.residentBytes),
    maxmemoryBytes: sum(({ settings }) => settings.maxmemory) || undefined,
    connections: sum(({ clients }) => clients.size),
  };
}

export const databaseQueue = ({ app }: Run, model: ModelDatabase): number =>
  model.queued + (app?.fleet.database?.queued ?? 0);
