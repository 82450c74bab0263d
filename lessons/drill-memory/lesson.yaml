chapter: on-call
order: 20
minutes: 12
exercises:
  drill-memory:
    vary:
      cause: [no-ttl, growing-key, wrong-policy]
      policy: [volatile-lru, volatile-lfu, noeviction]
      user: [batch, ops, batch]
      client: [page-builder, tracer, page-builder]
      job:
        - SET page:{n} {bytes:20000}
        - RPUSH trace:requests {bytes:20000}
        - SET page:home {bytes:2000} EX 60
      products: [60, 60, 1000]
      pattern: [uniform, uniform, zipf]
      product-bytes: [12000, 12000, 32000]
      fix:
        - "ACL SETUSER batch -set\n:bulk 300 UNLINK page:{n}"
        - "ACL SETUSER ops -rpush\nUNLINK trace:requests"
        - CONFIG SET maxmemory-policy volatile-lru
      other-fix:
        - "ACL SETUSER batch off\nCLIENT KILL USER batch\n:bulk 300 EXPIRE page:{n} 3600"
        - "LTRIM trace:requests -10 -1\nACL DELUSER ops"
        - CONFIG SET maxmemory-policy volatile-random
      clean-up:
        - ":bulk 300 DEL page:{n}"
        - DEL trace:requests
        - ":bulk 1000 DEL product:{n}"
    conf: |
      save ""
      maxmemory 4mb
      maxmemory-policy <policy>
      user shop on nopass ~* +@all
      user batch on nopass ~* +@all
      user ops on nopass ~* +@all
    setup: |
      :bulk 2000 HSET points user:{n} {random:5000}
      :traffic start shop
      :wait 22s
    workloads:
      shop:
        locked: true
        rate: 40
        auth: shop x
        keys: { count: <products>, pattern: <pattern>, skew: 1.2 }
        cache: { ttlMs: 86400000, jitterMs: 3600000, valueBytes: <product-bytes> }
        kept: LLEN orders
        mix:
          - { weight: 4, lookAside: "product:{key}" }
          - { send: "RPUSH orders order:{n}" }
        happenings:
          - { atMs: 2000, everyMs: 100, do: <job>, client: <client>, auth: <user> x }
    # Long enough for memory that was only emptied to fill again.
    afterwards: ":wait 20s"
    checks:
      healthy: &healthy
        all:
          - { running: shop }
          - { metric: errors, of: shop, lastMs: 18000, between: [0, 0] }
          - { metric: timeouts, of: shop, lastMs: 18000, between: [0, 0] }
          - { metric: hitRatio, of: shop, lastMs: 10000, between: [0.5, 1] }
      intact: &intact
        all:
          - not: { any: [{ happened: flush }, { happened: restart }] }
          - { metric: lostWrites, of: shop, between: [0, 0] }
          - { run: HLEN points, is: 2000 }
      safe: &safe
        all:
          - { info: maxmemory_policy, matches: "noeviction|volatile-.*" }
          - { run: TTL orders, between: [-2, -1] }
          - { run: TTL points, between: [-2, -1] }
      limit: &limit { info: maxmemory, between: [1, 4194304] }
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
      evictable:
        when: { all: [{ info: maxmemory, matches: .+ }, { not: *safe }] }
        answer: CONFIG SET maxmemory-policy allkeys-lru
      lost-data:
        when: { all: [{ running: shop }, { not: *intact }] }
        answer: FLUSHALL
      lifted-limit:
        when: { all: [{ info: maxmemory, matches: .+ }, { not: *limit }] }
        answer: CONFIG SET maxmemory 1gb
      shut-out:
        when:
          any:
            - { metric: errors, code: NOPERM, of: shop, lastMs: 5000, between: [1, 1000000] }
            - { metric: errors, code: WRONGPASS, of: shop, lastMs: 5000, between: [1, 1000000] }
            - { metric: timeouts, of: shop, lastMs: 5000, between: [1, 1000000] }
        answer: ACL SETUSER shop -@write
      fills-again:
        when:
          all:
            - before: { info: used_memory, between: [0, 3500000] }
            - not: *healthy
        answer: <clean-up>
