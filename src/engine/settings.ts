/** The settings that the engine acts on, under their `redis.conf` names, with Redis 8.0's defaults. */
export function defaultSettings() {
  return {
    databases: 16,
    hz: 10,
    'proto-max-bulk-len': 512 * 1024 * 1024,
    maxmemory: 0,
    'maxmemory-policy': 'noeviction',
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
    rdbcompression: true as boolean,
    rdbchecksum: true as boolean,
  };
}

export type Settings = ReturnType<typeof defaultSettings>;
