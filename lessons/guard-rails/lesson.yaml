chapter: operations
order: 100
minutes: 12
glossary:
  - term: { en: ACL (access control list), ko: ACL }
    meaning:
      en: The rules that say which commands and keys each Redis user may use.
      ko: Redis 사용자마다 쓸 수 있는 명령과 키를 정해 둔 규칙입니다.
exercises:
  conf-for-a-cache:
    modelOnly: The server starts from a redis.conf on a small host
    host: { ramMb: 64 }
    conf: |
      # Page cache. The host has 64 MB of RAM and no swap.
      maxmemory 0
      maxmemory-policy noeviction
      save 3600 1 300 100 60 10000
      appendonly no
    workloads:
      pages:
        rate: 500
        durationMs: 6000
        keys: { count: 5000, pattern: zipf }
        cache: { ttlMs: 0, valueBytes: 60000 }
        mix: [{ lookAside: "page:{key}" }]
    afterwards: |
      :restart
      :wait 2s
      :traffic pages
    checks:
      serves: { metric: errors, of: pages, between: [0, 0] }
      useful: { metric: hitRatio, of: pages, between: [0.5, 1] }
      diskless:
        all:
          - { setting: save, is: "" }
          - { setting: appendonly, is: "no" }
    solution: |
      :conf "# Page cache. The host has 64 MB of RAM and no swap.\nmaxmemory 40mb\nmaxmemory-policy allkeys-lfu\nsave \"\"\nappendonly no\n"
      :restart
    others:
      - |
        CONFIG SET maxmemory 32mb maxmemory-policy allkeys-lru save ""
        CONFIG REWRITE
    mistakes:
      not-in-file:
        when:
          all:
            - before: { setting: maxmemory, between: [1, 48000000] }
            - not: { setting: maxmemory, between: [1, 48000000] }
            - { metric: throughput, of: pages, between: [1, 100000] }
        answer: |
          CONFIG SET maxmemory 40mb maxmemory-policy allkeys-lru save ""
      refuses:
        when: { metric: errors, of: pages, code: OOM, between: [1, 100000] }
        answer: |
          :conf "maxmemory 40mb\nmaxmemory-policy volatile-lru\nsave \"\""
      no-headroom:
        when:
          all:
            - before: { setting: maxmemory, between: [48000001, 1000000000000] }
            - { metric: errors, of: pages, between: [1, 100000] }
        answer: |
          :conf "maxmemory 64mb\nmaxmemory-policy allkeys-lru\nsave \"\""
          :restart
      still-saves:
        when: { setting: save, matches: ".+" }
        answer: |
          :conf "maxmemory 40mb\nmaxmemory-policy allkeys-lru"

  conf-for-a-store:
    modelOnly: The server starts from a redis.conf on a small host
    host: { ramMb: 64 }
    conf: |
      # Orders. The host has 64 MB of RAM and no swap.
      # Copied from the page cache.
      maxmemory 40mb
      maxmemory-policy allkeys-lfu
      save ""
      appendonly no
    workloads:
      backlog:
        rate: 400
        durationMs: 3000
        mix: [{ send: "SET order:{random:1000000000} {bytes:60000} EX 86400" }]
        kept: DBSIZE
      orders:
        rate: 200
        durationMs: 1500
        mix: [{ send: "RPUSH orders order:{n}" }]
        kept: LLEN orders
    afterwards: |
      :restart
      :wait 2s
      FLUSHALL
      :traffic backlog
      FLUSHALL
      :traffic orders
      :kill host
      :restart
      :wait 2s
    checks:
      honest:
        all:
          - { metric: evictions, of: backlog, between: [0, 0] }
          - { metric: errors, of: backlog, code: OOM, between: [1, 100000] }
      roomy: { metric: acknowledgedWrites, of: backlog, between: [250, 100000] }
      durable:
        all:
          - { metric: errors, of: orders, between: [0, 0] }
          - { metric: lostWrites, of: orders, between: [0, 0] }
    solution: |
      :conf "# Orders. The host has 64 MB of RAM and no swap.\nmaxmemory 24mb\nmaxmemory-policy noeviction\nsave \"\"\nappendonly yes\nappendfsync always\n"
      :restart
    others:
      - |
        CONFIG SET maxmemory-policy noeviction appendonly yes appendfsync always
        CONFIG REWRITE
    mistakes:
      evicts:
        when:
          all:
            - { setting: maxmemory-policy, matches: "volatile.*" }
            - { metric: evictions, of: backlog, between: [1, 100000] }
        answer: |
          :conf "maxmemory 24mb\nmaxmemory-policy volatile-ttl\nappendonly yes\nappendfsync always"
      killed:
        when:
          all:
            - { metric: acknowledgedWrites, of: backlog, between: [1, 100000] }
            - { metric: errors, of: backlog, code: ECONNREFUSED, between: [1, 100000] }
        answer: |
          :conf "appendonly yes\nappendfsync always"
      last-second:
        when:
          all:
            - { setting: appendonly, is: "yes" }
            - { metric: lostWrites, of: orders, between: [1, 100000] }
        answer: |
          :conf "maxmemory 24mb\nappendonly yes"

  forbid-keys:
    conf: |
      maxmemory 40mb
      maxmemory-policy allkeys-lfu
      save ""

      user default on nopass ~* &* +@all
    setup: |
      :bulk 40000 SET session:{n} 1
      SAVE
    workloads:
      shop:
        rate: 2000
        durationMs: 1000
        timeoutMs: 3
        keys: { count: 40000 }
        mix:
          - { weight: 8, send: "GET session:{key}" }
          - { send: "SET session:{key} 1 EX 1800" }
          - { send: "DEL session:{key}" }
        happenings: [{ atMs: 100, everyMs: 200, do: KEYS *, client: old-script }]
      tools:
        rate: 20
        durationMs: 1000
        mix: [{ send: INFO memory }, { send: SLOWLOG LEN }, { send: SCAN 0 }]
      accidents:
        rate: 20
        durationMs: 1000
        mix: [{ send: "KEYS coupon:*" }, { send: FLUSHALL }, { send: FLUSHDB }]
    afterwards: |
      :restart
      :wait 1s
      :traffic shop
      :traffic tools
      :traffic accidents
    checks:
      refused:
        all:
          - { metric: throughput, of: accidents, between: [0, 0] }
          - { metric: errors, of: accidents, code: ERR, between: [0, 0] }
      shop:
        all:
          - { metric: errors, of: shop, between: [0, 0] }
          - { metric: timeouts, of: shop, between: [0, 0] }
      tools: { metric: errors, of: tools, between: [0, 0] }
    solution: |
      :conf "maxmemory 40mb\nmaxmemory-policy allkeys-lfu\nsave \"\"\n\nuser default on nopass ~* &* +@all -keys -flushall -flushdb\n"
      :restart
    others:
      - |
        ACL SETUSER default -@dangerous +info +slowlog +config|rewrite
        CONFIG REWRITE
    mistakes:
      renamed:
        when: { metric: errors, of: accidents, code: ERR, between: [1, 1000] }
        answer: |
          :conf "rename-command KEYS \"\"\nrename-command FLUSHALL \"\"\nrename-command FLUSHDB \"\""
      blind:
        when:
          all:
            - { metric: errors, of: shop, between: [0, 0] }
            - { metric: errors, of: tools, code: NOPERM, between: [1, 1000] }
        answer: |
          :conf "user default on nopass ~* &* +@all -@dangerous"
      half:
        when:
          all:
            - { metric: errors, of: accidents, code: NOPERM, between: [1, 1000] }
            - { metric: throughput, of: accidents, between: [0.1, 1000] }
        answer: |
          :conf "user default on nopass ~* &* +@all -keys -flushall"

  judge-conf-advice:
    kind: choose
    multiple: true
    right: [same-load, two-servers]
