import { MEASURED } from '../memory/measured.ts';
import type { Server } from '../server.ts';
import type { Fields } from './info-keyspace.ts';
import { type Excess, memoryFigures, readableBytes } from './memory-figures.ts';

const amount = (name: string, bytes: number): Fields => ({ [name]: bytes, [`${name}_human`]: readableBytes(bytes) });

const excess = (name: string, { ratio, bytes }: Excess): Fields => ({
  [`${name}_ratio`]: ratio.toFixed(2),
  [`${name}_bytes`]: bytes,
});

export function memorySection(server: Server): Fields {
  const figures = memoryFigures(server);
  const { memory, settings, scripts } = server;
  return {
    ...amount('used_memory', figures.usedBytes),
    ...amount('used_memory_rss', memory.residentBytes),
    ...amount('used_memory_peak', memory.peakBytes),
    used_memory_peak_perc: `${figures.peakPercent.toFixed(2)}%`,
    used_memory_overhead: figures.overheadBytes,
    used_memory_startup: MEASURED.startupBytes,
    used_memory_dataset: figures.datasetBytes,
    used_memory_dataset_perc: `${figures.datasetPercent.toFixed(2)}%`,
    allocator_allocated: figures.usedBytes,
    allocator_active: memory.activeBytes,
    allocator_resident: memory.allocatorBytes,
    allocator_muzzy: 0,
    ...amount('total_system_memory', memory.host.size.ramBytes),
    used_memory_lua: scripts?.scriptHeapBytes ?? 0,
    used_memory_vm_eval: scripts?.scriptHeapBytes ?? 0,
    used_memory_lua_human: readableBytes(scripts?.scriptHeapBytes ?? 0),
    number_of_cached_scripts: scripts?.scriptCount ?? 0,
    number_of_functions: scripts?.functionCount ?? 0,
    number_of_libraries: scripts?.libraryCount ?? 0,
    used_memory_vm_functions: scripts?.functionHeapBytes ?? 0,
    ...amount('maxmemory', settings.maxmemory),
    maxmemory_policy: settings['maxmemory-policy'],
    ...excess('allocator_frag', figures.allocatorFragmentation),
    ...excess('allocator_rss', figures.allocatorResidence),
    ...excess('rss_overhead', figures.processOverhead),
    ...excess('mem_fragmentation', figures.fragmentation),
    mem_not_counted_for_evict: memory.replicaBytes,
    mem_replication_backlog: memory.backlogBytes,
    mem_total_replication_buffers: memory.backlogBytes + memory.replicaBytes,
    mem_clients_slaves: memory.replicaBytes,
    mem_clients_normal: memory.clientBytes,
    mem_allocator: 'jemalloc-5.3.0',
    active_defrag_running: memory.defragmenter.cpuPercent,
    lazyfree_pending_objects: 0,
    lazyfreed_objects: server.stats.lazilyFreed,
  };
}

export function evictionCounters({ stats, eviction, nowMs }: Server): Fields {
  const exceededMs = nowMs - (eviction.exceededSinceMs ?? nowMs);
  return {
    total_eviction_exceeded_time: stats.overMaxmemoryMs + exceededMs,
    current_eviction_exceeded_time: exceededMs,
  };
}

export function defragCounters({ stats }: Server): Fields {
  const { hits, misses, busyUs } = stats.defrag;
  return {
    active_defrag_hits: hits,
    active_defrag_misses: misses,
    active_defrag_key_hits: hits,
    active_defrag_key_misses: misses,
    total_active_defrag_time: Math.floor(busyUs / 1000),
  };
}
