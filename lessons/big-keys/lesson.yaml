chapter: operations
order: 20
minutes: 12
glossary:
  - term: { en: big key, ko: 빅 키 (big key) }
    meaning:
      en: A key so large that reading, deleting or moving it whole holds up the server.
      ko: 통째로 읽거나 지우거나 옮길 때 서버를 붙잡아 둘 만큼 큰 키입니다.
  - term: { en: lazy freeing, ko: 지연 해제 (lazy free) }
    meaning:
      en: Removing a key at once, and leaving a background thread to free its memory.
      ko: 키는 바로 없애고 메모리 해제는 백그라운드 스레드에 맡기는 방식입니다.
exercises:
  heaviest-key:
    modelOnly: MEMORY USAGE estimates a large collection from a few samples
    setup: |
      :bulk 900 SET page:{n} {bytes:200}
      :bulk 60000 RPUSH cache:recent-ids {n}
      :bulk 3000 HSET cache:prices sku:{n} {random:900}
      :bulk 400 HSET cache:previews doc:{n} {bytes:20000}
      SETRANGE cache:sitemap 999999 x
      :bulk 900 SET item:{n} {bytes:200}
    checks:
      freed: { info: used_memory, between: [0, 5000000] }
      only-one: { run: DBSIZE, is: 1803 }
    solution: |
      redis-cli --memkeys
      DEL cache:previews
    others:
      - |
        redis-cli --scan --pattern cache:*
        MEMORY USAGE cache:prices
        MEMORY USAGE cache:previews
        UNLINK cache:previews
    mistakes:
      longest:
        when: { run: EXISTS cache:recent-ids, is: 0 }
        answer: |
          DEL cache:recent-ids
      not-heaviest:
        when: { run: DBSIZE, between: [0, 1803] }
        answer: |
          DEL cache:sitemap

  delete-quietly:
    kind: choose
    multiple: true
    setup: |
      :bulk 100000 HSET views:monday page:{n} 1
      :bulk 100 SET item:{n} 1
      :traffic start shop
      :wait 2s
    workloads: &shop
      shop:
        locked: true
        rate: 2000
        timeoutMs: 10
        keys: { count: 100 }
        mix: [{ send: "GET item:{key}" }]
    options:
      expire: |
        EXPIRE views:monday 1
        :wait 2s
      overwrite: |
        SET views:monday ""
      unlink: |
        UNLINK views:monday
      lazy-del: |
        CONFIG SET lazyfree-lazy-user-del yes
        DEL views:monday
    checks:
      quiet: &quiet
        all:
          - { metric: timeouts, of: shop, between: [0, 0] }
          - { not: { happened: restart } }
      freed: &freed { info: used_memory, between: [0, 1500000] }

  swap-prices:
    setup: |
      :bulk 100000 HSET prices sku:{n} 1
      :bulk 1000 HSET prices:new sku:{n} {random:900}
      :bulk 100 SET item:{n} 1
      :traffic start shop
      :wait 2s
    workloads: *shop
    afterwards: ":wait 1s"
    checks:
      swapped: { run: HLEN prices, is: 1000 }
      no-gap: &no-gap { always: { run: EXISTS prices, is: 1 } }
      freed: *freed
      quiet: *quiet
    solution: |
      MULTI
      UNLINK prices
      RENAME prices:new prices
      EXEC
    others:
      - |
        MULTI
        RENAME prices prices:old
        RENAME prices:new prices
        EXEC
        UNLINK prices:old
      - |
        CONFIG SET lazyfree-lazy-server-del yes
        RENAME prices:new prices
    mistakes:
      blocked:
        when: &blocked { metric: timeouts, of: shop, between: [1, 1000000] }
        answer: |
          RENAME prices:new prices
      gap:
        when: { not: *no-gap }
        answer: |
          UNLINK prices
          RENAME prices:new prices

  flush-old-cache:
    setup: |
      :bulk 100 SET item:{n} 1
      SELECT 1
      :bulk 100000 SET old:{n} 1
      SELECT 0
      :traffic start shop
      :wait 2s
    workloads: *shop
    afterwards: ":wait 1s"
    checks:
      emptied: { info: used_memory, between: [0, 1000000] }
      intact: { run: DBSIZE, is: 100 }
      quiet: *quiet
    solution: |
      SELECT 1
      FLUSHDB ASYNC
    others:
      - |
        SELECT 1
        FLUSHDB
    mistakes:
      live-data:
        when: { run: DBSIZE, is: 0 }
        answer: |
          FLUSHALL ASYNC
      blocked:
        when: *blocked
        answer: |
          SELECT 1
          MULTI
          FLUSHDB
          EXEC

  split-points:
    kind: code
    instances: 2
