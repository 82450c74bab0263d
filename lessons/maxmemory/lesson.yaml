chapter: operations
order: 30
minutes: 12
glossary:
  - term: { en: eviction, ko: 축출 (eviction) }
    meaning:
      en: The removal of a key to get back under maxmemory, whether or not its TTL has run out.
      ko: 메모리 사용량을 maxmemory 아래로 낮추려고 TTL 만료와 상관없이 키를 지우는 것입니다.
  - term: { en: eviction policy, ko: 축출 정책 }
    meaning:
      en: The setting maxmemory-policy, which decides which keys may be evicted, and in what order.
      ko: 어떤 키를 어떤 순서로 축출할지 정하는 maxmemory-policy 설정입니다.
exercises:
  what-still-works:
    kind: choose
    multiple: true
    setup: &full |
      :bulk 4000 SET page:{n} {bytes:1000}
      SET visits 41
      CONFIG SET maxmemory 4mb
    options:
      get: GET visits
      incr: INCR visits
      shrink: SET page:1 x
      expire: EXPIRE page:1 60
      with-ttl: SET code 481516 EX 60
    checks:
      accepted: { saw: { matches: ".*" } }

  make-room:
    setup: *full
    workloads:
      pages:
        rate: 1000
        durationMs: 5000
        keys: { count: 20000 }
        mix: [{ weight: 3, send: "GET page:{key}" }, { send: "SET page:{key} {bytes:1000}" }]
    afterwards: ":traffic pages"
    checks:
      writes: { metric: errors, of: pages, between: [0, 0] }
      limit: &limit { setting: maxmemory, is: 4194304 }
      warm: &warm { not: { any: [{ happened: flush }, { happened: restart }] } }
    solution: |
      CONFIG SET maxmemory-policy allkeys-lru
    others:
      - |
        CONFIG SET maxmemory-policy allkeys-random
    mistakes:
      emptied:
        when: { not: *warm }
        answer: |
          FLUSHALL
      lifted:
        when: { not: *limit }
        answer: |
          CONFIG SET maxmemory 0
      no-candidates:
        when: { setting: maxmemory-policy, matches: "volatile-.*" }
        answer: |
          CONFIG SET maxmemory-policy volatile-ttl

  keep-the-lock:
    kind: choose
    clients: 2
    setup: |
      CONFIG SET maxmemory 4mb maxmemory-policy allkeys-lru
    workloads: &cache
      pages:
        rate: 2000
        durationMs: 8000
        keys: { count: 1000000 }
        mix: [{ send: "SET page:{key} {bytes:1000} EX 3600" }]
    options:
      volatile-lru: |
        CONFIG SET maxmemory-policy volatile-lru
        SET lock:payout worker-1 NX EX 60
        :traffic pages
      noeviction: |
        CONFIG SET maxmemory-policy noeviction
        SET lock:payout worker-1 NX EX 60
        :traffic pages
      volatile-ttl: |
        CONFIG SET maxmemory-policy volatile-ttl
        SET lock:payout worker-1 NX EX 60
        :traffic pages
      allkeys-random: |
        CONFIG SET maxmemory-policy allkeys-random
        SET lock:payout worker-1 NX EX 60
        :traffic pages
    checks:
      held: { run: GET lock:payout, is: worker-1 }

  protect-the-queue:
    setup: |
      CONFIG SET maxmemory 4mb maxmemory-policy allkeys-lru
      :bulk 500 RPUSH jobs:email order:{random:1000000}
      :bulk 500 RPUSH jobs:refund order:{random:1000000}
      EXPIRE jobs:refund 86400
      :bulk 1500 SET page:{n} {bytes:1000} EX 3600
    workloads: *cache
    afterwards: ":traffic pages"
    checks:
      queues:
        all:
          - { run: LLEN jobs:email, is: 500 }
          - { run: LLEN jobs:refund, is: 500 }
          - { always: { run: EXISTS jobs:email jobs:refund, is: 2 } }
      writes: { metric: errors, of: pages, between: [0, 0] }
      limit: *limit
      safe:
        all:
          - { not: { setting: maxmemory-policy, matches: "allkeys-.*" } }
          - { before: { run: TTL jobs:refund, is: -1 } }
          - { before: { run: TTL jobs:email, is: -1 } }
    solution: |
      CONFIG SET maxmemory-policy volatile-lru
      TTL jobs:email
      TTL jobs:refund
      PERSIST jobs:refund
    others:
      - |
        PERSIST jobs:email
        PERSIST jobs:refund
        CONFIG SET maxmemory-policy volatile-ttl
    mistakes:
      lifted:
        when: { not: *limit }
        answer: |
          CONFIG SET maxmemory 100mb
      already-lost:
        when: { once: { run: EXISTS jobs:email jobs:refund, between: [0, 1] } }
        answer: |
          :traffic pages
      refused:
        when: { setting: maxmemory-policy, is: noeviction }
        answer: |
          CONFIG SET maxmemory-policy noeviction
      has-ttl:
        when:
          all:
            - { setting: maxmemory-policy, matches: "volatile-.*" }
            - { before: { run: TTL jobs:refund, between: [0, 1000000000000] } }
        answer: |
          CONFIG SET maxmemory-policy volatile-lru

  one-huge-write:
    kind: choose
    setup: |
      CONFIG SET maxmemory 4mb maxmemory-policy allkeys-lru
      :bulk 1000 SET page:{n} {bytes:1000}
      :wait 5s
    # Eviction begins with the next command. Each option ends by asking for what it claims.
    options:
      refused: |
        SETBIT visitors 100000000 1
        PING
        :wait 1s
        EVAL_RO "return redis.call('EXISTS', 'visitors') == 0 and redis.call('DBSIZE') == 1000 and redis.call('INFO', 'errorstats'):find('OOM') and 'true'" 0
      stays: |
        SETBIT visitors 100000000 1
        PING
        :wait 1s
        EVAL_RO "return redis.call('EXISTS', 'visitors') == 1 and 'true'" 0
      evicts: |
        SETBIT visitors 100000000 1
        PING
        :wait 1s
        EVAL_RO "return redis.call('EXISTS', 'visitors') == 0 and redis.call('DBSIZE') < 1000 and 'true'" 0
      only-bitmap: |
        SETBIT visitors 100000000 1
        PING
        :wait 1s
        EVAL_RO "return redis.call('EXISTS', 'visitors') == 0 and redis.call('INFO', 'stats'):find('evicted_keys:1%s') and 'true'" 0
    checks:
      claim: { saw: { is: "true" } }
