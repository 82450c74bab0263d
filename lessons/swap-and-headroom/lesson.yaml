chapter: operations
order: 80
minutes: 11
glossary:
  - term: { en: swap, ko: 스왑 }
    meaning:
      en: Disk space to which the operating system moves pages of memory when RAM runs short.
      ko: RAM이 모자랄 때 운영체제가 메모리 페이지를 옮겨 두는 디스크 공간입니다.
  - term: { en: headroom, ko: 여유 메모리 }
    meaning:
      en: The RAM left above maxmemory for the process itself, fragmentation and copy-on-write.
      ko: 프로세스 자체와 단편화, Copy-on-Write를 위해 maxmemory 위에 남겨 두는 RAM입니다.
exercises:
  out-of-swap:
    modelOnly: The host is small, and swaps
    host: { ramMb: 128, swapMb: 256 }
    setup: |
      CONFIG SET maxmemory 128mb maxmemory-policy allkeys-lru save ""
      :bulk 2400 SET page:{n} {bytes:56000}
    workloads:
      pages:
        rate: 7000
        durationMs: 250
        timeoutMs: 1000
        keys: { count: 2400 }
        mix: [{ send: "GET page:{key}" }]
    afterwards: |
      :wait 15s
      :traffic pages
    checks:
      fast:
        all:
          - { metric: errors, of: pages, between: [0, 0] }
          - { metric: p99Ms, of: pages, between: [0, 2] }
      warm: { metric: hitRatio, of: pages, between: [0.5, 1] }
      lasting:
        all:
          - { setting: maxmemory, between: [1, 121000000] }
          - { setting: maxmemory-policy, matches: "allkeys-.*" }
    solution: |
      CONFIG SET maxmemory 96mb
    others:
      - |
        CONFIG SET maxmemory-policy allkeys-lfu maxmemory 105mb
        MEMORY PURGE
    mistakes:
      emptied:
        when: { any: [{ happened: flush }, { happened: restart }] }
        answer: |
          FLUSHALL
      raised:
        when:
          any:
            - { setting: maxmemory, is: 0 }
            - { setting: maxmemory, between: [134217729, 1000000000000] }
        answer: |
          CONFIG SET maxmemory 256mb
      too-close:
        when: { setting: maxmemory, between: [121000001, 134217727] }
        answer: |
          CONFIG SET maxmemory 124mb
      too-small:
        when: { metric: hitRatio, of: pages, between: [0, 0.4999] }
        answer: |
          CONFIG SET maxmemory 32mb

  without-swap:
    kind: choose
    host: { ramMb: 128 }
    setup: |
      CONFIG SET maxmemory 128mb maxmemory-policy allkeys-lru save ""
    workloads:
      fill:
        rate: 1000
        durationMs: 2500
        mix: [{ send: "SET page:{n} {bytes:56000} EX 3600" }]
    options:
      noeviction: |
        CONFIG SET maxmemory-policy noeviction
        :traffic fill
      ttl: |
        CONFIG SET maxmemory-policy volatile-ttl
        :traffic fill
      lower: |
        CONFIG SET maxmemory 100mb
        :traffic fill
      defrag: |
        CONFIG SET activedefrag yes
        :traffic fill
    checks:
      alive: { metric: errors, of: fill, code: ECONNREFUSED, between: [0, 0] }

  size-for-the-fork:
    modelOnly: The server starts from a redis.conf on a small host
    host: { ramMb: 128 }
    conf: |
      # Sessions. The host has 128 MB of RAM and no swap.
      maxmemory 100mb
      maxmemory-policy allkeys-lru
      save 3600 1 300 100 60 10000
      # The application compresses its values itself.
      rdbcompression no
    workloads:
      peak:
        rate: 5000
        durationMs: 700
        keys: { count: 4000 }
        mix: [{ send: "SET session:{key} {bytes:56000}" }]
        happenings: [{ atMs: 400, do: BGSAVE, client: backup }]
    afterwards: |
      :restart
      :wait 2s
      CONFIG SET rdbcompression no
      :traffic peak
      :wait 1s
    checks:
      survives:
        all:
          - { metric: errors, of: peak, between: [0, 0] }
          - { info: rdb_saves, between: [1, 1000] }
          - { info: rdb_last_bgsave_status, is: ok }
      roomy: { info: used_memory, between: [40000000, 1000000000] }
    solution: |
      :conf "# Sessions. The host has 128 MB of RAM and no swap.\nmaxmemory 48mb\nmaxmemory-policy allkeys-lru\nsave 3600 1 300 100 60 10000\n# The application compresses its values itself.\nrdbcompression no\n"
      :restart
    others:
      - |
        CONFIG SET maxmemory 54mb
        CONFIG REWRITE
    mistakes:
      not-in-file:
        when:
          all:
            - before: { setting: maxmemory, between: [1, 67200000] }
            - { metric: errors, of: peak, code: ECONNREFUSED, between: [1, 3400] }
        answer: |
          CONFIG SET maxmemory 48mb
      still-killed:
        when:
          all:
            - { happened: restart }
            - { metric: errors, of: peak, code: ECONNREFUSED, between: [1, 3400] }
        answer: |
          :conf "maxmemory 90mb\nmaxmemory-policy allkeys-lru\nsave \"\""
          :restart
      too-small:
        when: { setting: maxmemory, between: [1, 39999999] }
        answer: |
          :conf "maxmemory 16mb\nmaxmemory-policy allkeys-lru"
