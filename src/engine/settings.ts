/** In bytes, where 0 means no limit. */
interface OutputLimit {
  readonly hard: number;
  readonly soft: number;
  readonly softSeconds: number;
}

const MB = 1024 * 1024;

/** The settings that the engine acts on, under their `redis.conf` names, with Redis 8.0's defaults. */
export function defaultSettings() {
  return {
    databases: 16,
    hz: 10,
    'proto-max-bulk-len': 512 * MB,
    'client-query-buffer-limit': 1024 * MB,
    'client-output-buffer-limit': {
      normal: { hard: 0, soft: 0, softSeconds: 0 },
      slave: { hard: 256 * MB, soft: 64 * MB, softSeconds: 60 },
      pubsub: { hard: 32 * MB, soft: 8 * MB, softSeconds: 60 },
    } satisfies Record<string, OutputLimit>,
    maxclients: 10_000,
    timeout: 0,
    requirepass: '',
    'acl-pubsub-default': 'resetchannels',
    'acllog-max-len': 128,
    'notify-keyspace-events': '',
    'tracking-table-max-keys': 1_000_000,
    'slowlog-log-slower-than': 10_000,
    'slowlog-max-len': 128,
    'latency-monitor-threshold': 0,
    'latency-tracking': true as boolean,
    'latency-tracking-info-percentiles': '50 99 99.9',
    'min-replicas-to-write': 0,
    'min-replicas-max-lag': 10,
    maxmemory: 0,
    'maxmemory-policy': 'noeviction',
    'maxmemory-samples': 5,
    'maxmemory-eviction-tenacity': 10,
    'lazyfree-lazy-eviction': false as boolean,
    'lazyfree-lazy-expire': false as boolean,
    'lazyfree-lazy-server-del': false as boolean,
    'lazyfree-lazy-user-del': false as boolean,
    'lazyfree-lazy-user-flush': false as boolean,
    activedefrag: false as boolean,
    'active-defrag-ignore-bytes': 100 * MB,
    'active-defrag-threshold-lower': 10,
    'active-defrag-threshold-upper': 100,
    'active-defrag-cycle-min': 1,
    'active-defrag-cycle-max': 25,
    'lfu-log-factor': 10,
    'lfu-decay-time': 1,
    'hash-max-listpack-entries': 512,
    'hash-max-listpack-value': 64,
    'set-max-intset-entries': 512,
    'set-max-listpack-entries': 128,
    'set-max-listpack-value': 64,
    'zset-max-listpack-entries': 128,
    'zset-max-listpack-value': 64,
    'list-max-listpack-size': -2,
    'stream-node-max-bytes': 4096,
    'stream-node-max-entries': 100,
    'hll-sparse-max-bytes': 3000,
    'busy-reply-threshold': 5000,
    'protected-mode': true as boolean,
    loglevel: 'notice',
    dir: '/data',
    dbfilename: 'dump.rdb',
    save: '3600 1 300 100 60 10000',
    'stop-writes-on-bgsave-error': true as boolean,
    'rdb-key-save-delay': 0,
    appendonly: false as boolean,
    appendfsync: 'everysec',
    appenddirname: 'appendonlydir',
    appendfilename: 'appendonly.aof',
    'no-appendfsync-on-rewrite': false as boolean,
    'auto-aof-rewrite-percentage': 100,
    'auto-aof-rewrite-min-size': 64 * MB,
    'aof-load-truncated': true as boolean,
    rdbcompression: true as boolean,
    rdbchecksum: true as boolean,
  };
}

export type Settings = ReturnType<typeof defaultSettings>;
