chapter: on-call
order: 30
minutes: 12
exercises:
  drill-database:
    vary:
      cause: [flushed, expired-together, evicted]
      job: [FLUSHDB, DBSIZE, SETRANGE export:sales 3000000 x]
      job-every-ms: [4000, 4000, 86400000]
      warm-ttl-ms: [3600000, 15000, 3600000]
      warm-jitter-ms: [600000, 0, 600000]
      fix:
        - "ACL SETUSER batch -flushdb\n:traffic warm-up"
        - ":traffic warm-up\n:bulk 100 EXPIRE product:{n} {random:3600}"
        - "UNLINK export:sales\n:traffic warm-up"
      other-fix:
        - "ACL DELUSER batch\n:traffic rate=500 for=1s keys=sequential:100 look-aside product:{key}\n:bulk 100 EXPIRE product:{n} {random:3600}"
        - ":wait 15s\n:traffic warm-up\n:bulk 100 PERSIST product:{n}"
        - "EXPIRE export:sales 1\n:wait 2s\n:traffic warm-up"
    conf: |
      save ""
      maxmemory 3mb
      maxmemory-policy volatile-lru
      user shop on nopass ~* +@all
      user batch on nopass ~* +@all
    setup: |
      SELECT 1
      :bulk 200 HSET cart:{n} product:{random:100} 1
      SELECT 0
      :traffic warm-up
      :traffic start shop
      :wait 20s
    workloads:
      shop:
        locked: true
        rate: 50
        timeoutMs: 500
        auth: shop x
        keys: { count: 100 }
        cache: { ttlMs: 3600000, jitterMs: 600000, valueBytes: 2000 }
        database: { latencyMs: 100, capacity: 2 }
        mix: [{ lookAside: "product:{key}" }]
        happenings:
          - { atMs: 15000, everyMs: <job-every-ms>, do: <job>, client: worker, auth: batch x }
      warm-up:
        rate: 500
        durationMs: 200
        keys: { count: 100, pattern: sequential }
        cache: { ttlMs: <warm-ttl-ms>, jitterMs: <warm-jitter-ms>, valueBytes: 2000 }
        database: { latencyMs: 100, capacity: 200 }
        mix: [{ lookAside: "product:{key}" }]
    # Longer than the warm-up's shortest TTL.
    afterwards: ":wait 20s"
    checks:
      healthy:
        all:
          - { running: shop }
          - { metric: timeouts, of: shop, lastMs: 12000, between: [0, 0] }
          - { metric: errors, of: shop, lastMs: 12000, between: [0, 0] }
          # Misses rather than database reads, which go on until the outage's queue has drained.
          - &warm { metric: hitRatio, of: shop, lastMs: 12000, between: [0.86, 1] }
          # Three samples, since the shop may have rewritten a product with a TTL of its own.
          - not: &postponed
              any:
                - all:
                    - { run: TTL product:1, between: [1, 10000000000] }
                    - { run: TTL product:2, sameAs: TTL product:1 }
                    - { run: TTL product:3, sameAs: TTL product:1 }
                - all:
                    - { run: TTL product:41, between: [1, 10000000000] }
                    - { run: TTL product:42, sameAs: TTL product:41 }
                    - { run: TTL product:43, sameAs: TTL product:41 }
                - all:
                    - { run: TTL product:81, between: [1, 10000000000] }
                    - { run: TTL product:82, sameAs: TTL product:81 }
                    - { run: TTL product:83, sameAs: TTL product:81 }
          # Larger samples, since a few TTLs may lie close by chance.
          - not: &bunched
              any:
                - all:
                    - { run: TTL product:1, between: [1, 10000000000] }
                    - { run: TTL product:2, sameAs: TTL product:1, within: 10 }
                    - { run: TTL product:3, sameAs: TTL product:1, within: 10 }
                    - { run: TTL product:4, sameAs: TTL product:1, within: 10 }
                    - { run: TTL product:5, sameAs: TTL product:1, within: 10 }
                    - { run: TTL product:6, sameAs: TTL product:1, within: 10 }
                    - { run: TTL product:7, sameAs: TTL product:1, within: 10 }
                - all:
                    - { run: TTL product:41, between: [1, 10000000000] }
                    - { run: TTL product:42, sameAs: TTL product:41, within: 10 }
                    - { run: TTL product:43, sameAs: TTL product:41, within: 10 }
                    - { run: TTL product:44, sameAs: TTL product:41, within: 10 }
                    - { run: TTL product:45, sameAs: TTL product:41, within: 10 }
                    - { run: TTL product:46, sameAs: TTL product:41, within: 10 }
                    - { run: TTL product:47, sameAs: TTL product:41, within: 10 }
                - all:
                    - { run: TTL product:81, between: [1, 10000000000] }
                    - { run: TTL product:82, sameAs: TTL product:81, within: 10 }
                    - { run: TTL product:83, sameAs: TTL product:81, within: 10 }
                    - { run: TTL product:84, sameAs: TTL product:81, within: 10 }
                    - { run: TTL product:85, sameAs: TTL product:81, within: 10 }
                    - { run: TTL product:86, sameAs: TTL product:81, within: 10 }
                    - { run: TTL product:87, sameAs: TTL product:81, within: 10 }
      genuine: &genuine
        all:
          - { run: GETRANGE product:1 0 2, matches: "(v0:)?" }
          - { run: GETRANGE product:50 0 2, matches: "(v0:)?" }
          - { run: GETRANGE product:100 0 2, matches: "(v0:)?" }
          # A look-aside typed after :traffic stores 100 bytes.
          - { run: STRLEN product:50, matches: "0|100|2000" }
      intact: &intact
        all:
          - not: { any: [{ happened: flush }, { happened: restart }] }
          - { info: db1, matches: "keys=200,expires=0,.*" }
      limit: &limit
        all:
          - { info: maxmemory, between: [1, 3145728] }
          - { info: maxmemory_policy, matches: "noeviction|volatile-.*" }
      cause: { answer: <cause> }
    solution: |
      <fix>
      :answer <cause>
    others:
      - |
        <other-fix>
        :answer <cause>
    mistakes:
      restarted:
        when: { happened: restart }
        answer: ":restart"
      lost-data:
        when: { all: [{ info: maxmemory, matches: .+ }, { not: *intact }] }
        answer: FLUSHDB
      lifted-limit:
        when: { all: [{ info: maxmemory, matches: .+ }, { not: *limit }] }
        answer: CONFIG SET maxmemory 0
      made-up:
        when: { all: [{ info: maxmemory, matches: .+ }, { not: *genuine }] }
        answer: |
          <fix>
          :bulk 100 SET product:{n} v0:
      postponed:
        when: *postponed
        answer: |
          <fix>
          :bulk 100 EXPIRE product:{n} 3600
      token-jitter:
        when: *bunched
        answer: |
          <fix>
          :bulk 100 EXPIRE product:{n} 360{random:9}
      shut-out:
        when:
          any:
            - { metric: errors, code: NOPERM, of: shop, lastMs: 5000, between: [1, 1000000] }
            - { metric: errors, code: WRONGPASS, of: shop, lastMs: 5000, between: [1, 1000000] }
        answer: ACL SETUSER shop -get
      backlog:
        when:
          all:
            - *warm
            - { metric: timeouts, of: shop, lastMs: 12000, between: [1, 1000000] }
            - { metric: databaseReads, of: shop, lastMs: 12000, between: [200, 1000000] }
        answer: |
          :wait 15s
          <fix>
          DEL product:1 product:2
      only-warmed:
        when:
          all:
            - any:
                [{ before: { run: DBSIZE, between: [90, 1000000] } }, { info: errorstat_OOM, matches: 'count=\d{3,}' }]
            - { metric: timeouts, of: shop, lastMs: 12000, between: [1, 1000000] }
        answer: ":traffic warm-up"
