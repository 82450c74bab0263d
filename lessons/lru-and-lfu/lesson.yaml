chapter: operations
order: 40
minutes: 10
glossary:
  - term: { en: LRU (least recently used), ko: LRU }
    meaning:
      en: Evicting first the keys that have gone unused for the longest time.
      ko: 가장 오랫동안 사용되지 않은 키부터 축출하는 방식입니다.
  - term: { en: LFU (least frequently used), ko: LFU }
    meaning:
      en: Evicting first the keys that are used least often.
      ko: 사용 빈도가 가장 낮은 키부터 축출하는 방식입니다.
exercises:
  rank-policies:
    kind: order
    setup: |
      CONFIG SET maxmemory 2mb maxmemory-policy allkeys-random
    workloads:
      shop:
        rate: 500
        durationMs: 40000
        keys: { count: 5000, pattern: zipf }
        cache: { ttlMs: 0, valueBytes: 2000 }
        mix: [{ lookAside: "product:{key}" }]
    # Three full runs are too slow for a verdict. test/course/stated-answers.test.ts makes them.
    right: [lfu, lru, random]

  first-to-go:
    kind: choose
    setup: |
      CONFIG SET maxmemory-policy allkeys-lru
      SET logo image
      :wait 10m
      SET bestseller book
      500 GET bestseller
      :wait 10m
      SET draft text
      :wait 5m
      GET logo
      :wait 1m
      EXISTS bestseller
    options:
      logo: OBJECT IDLETIME logo
      bestseller: OBJECT IDLETIME bestseller
      draft: OBJECT IDLETIME draft
    checks:
      # Just one of them may be idle this long, so it is the idlest.
      idlest: { saw: { between: [600, 100000] } }

  survive-the-batch:
    setup: |
      CONFIG SET maxmemory 2mb maxmemory-policy allkeys-lru
    workloads:
      day:
        rate: 300
        durationMs: 15000
        keys: &products { count: 1000, pattern: zipf }
        cache: &cache { ttlMs: 0, valueBytes: 2000 }
        mix: [{ lookAside: "product:{key}" }]
      night:
        rate: 900
        durationMs: 15000
        keys: *products
        cache: *cache
        mix: [{ lookAside: "product:{key}" }, { weight: 2, send: "SET archive:{n} {bytes:2000}" }]
    afterwards: |
      :traffic day
      :traffic night
    checks:
      hits: { metric: hitRatio, of: night, between: [0.75, 1] }
      writes: &writes { metric: errors, of: night, between: [0, 0] }
      limit: &limit { setting: maxmemory, is: 2097152 }
    solution: |
      CONFIG SET maxmemory-policy allkeys-lfu
    others:
      - |
        CONFIG SET maxmemory-policy allkeys-lfu lfu-decay-time 5 maxmemory-samples 10
    mistakes:
      lifted:
        when: { not: *limit }
        answer: |
          CONFIG SET maxmemory 100mb
      refused:
        when: { not: *writes }
        answer: |
          CONFIG SET maxmemory-policy volatile-lfu
      exact-lru:
        when:
          all:
            - { setting: maxmemory-policy, is: allkeys-lru }
            - { setting: maxmemory-samples, between: [6, 64] }
        answer: |
          CONFIG SET maxmemory-samples 20

  find-hot-key:
    setup: |
      CONFIG SET maxmemory 100mb maxmemory-policy allkeys-lru
      :bulk 1000 SET product:{n} {bytes:100}
      SETRANGE product:88 50000 x
      :traffic start shop
      :wait 2s
    workloads:
      shop:
        locked: true
        rate: 1000
        keys: { count: 1000 }
        mix: [{ weight: 7, send: "GET product:{key}" }, { weight: 3, send: "GET product:417" }]
    checks:
      counting: &counting { setting: maxmemory-policy, matches: ".*-lfu" }
      # redis-cli --hotkeys sends OBJECT FREQ too. Under LRU, every such call fails.
      measured: &measured
        all:
          - { info: "cmdstat_object|freq", matches: "calls=.*" }
          - not: { info: "cmdstat_object|freq", matches: 'calls=(\d+),.*failed_calls=\1' }
      named: { answer: product-417 }
    solution: |
      CONFIG SET maxmemory-policy allkeys-lfu
      :wait 5s
      redis-cli --hotkeys
      :answer product-417
    others:
      - |
        CONFIG SET maxmemory-policy volatile-lfu
        :wait 3s
        OBJECT FREQ product:88
        OBJECT FREQ product:417
        :answer product-417
    mistakes:
      not-counting:
        when:
          all:
            - { not: *counting }
            - &answered
              any: [{ answer: product-1 }, { answer: product-88 }, { answer: product-417 }, { answer: product-952 }]
        answer: |
          redis-cli --bigkeys
          :answer product-88
      guessed:
        when: { all: [{ not: *measured }, *answered] }
        answer: |
          redis-cli --hotkeys
          CONFIG SET maxmemory-policy allkeys-lfu
          :answer product-417
