chapter: caching
order: 20
minutes: 12
glossary:
  - term: { en: cache invalidation, ko: 캐시 무효화 }
    meaning:
      en: Removing a cached copy because its source has changed.
      ko: 원본이 바뀌었을 때 캐시의 사본을 제거하는 것입니다.
  - term: { en: stale read, ko: 낡은 읽기 (stale read) }
    meaning:
      en: A read that gives a value which has since been changed at its source.
      ko: 원본에서는 이미 바뀐 값을 돌려주는 읽기입니다.
exercises:
  stale-prices:
    app: delete-on-write/starter.ts
    database:
      schema: |
        CREATE TABLE products (id INTEGER PRIMARY KEY, price INTEGER NOT NULL, on_sale INTEGER NOT NULL);
        WITH RECURSIVE ids(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids WHERE id < 200)
        INSERT INTO products SELECT id, 49000, 0 FROM ids;
    setup: |
      :bulk 200 SET price:{n} 49000 EX 3600
      :sql UPDATE products SET price = 29000, on_sale = 1 WHERE id IN (58, 113, 171)
    checks:
      sale-shown:
        all:
          - any: [{ run: EXISTS price:58, is: 0 }, { run: GET price:58, is: 29000, secret: true }]
          - any: [{ run: EXISTS price:113, is: 0 }, { run: GET price:113, is: 29000, secret: true }]
          - any: [{ run: EXISTS price:171, is: 0 }, { run: GET price:171, is: 29000, secret: true }]
      still-warm: { run: DBSIZE, between: [190, 250] }
      expiring:
        not:
          any: &immortal
            - { run: TTL price:58, is: -1 }
            - { run: TTL price:113, is: -1 }
            - { run: TTL price:171, is: -1 }
    solution: |
      :sql SELECT id FROM products WHERE on_sale = 1
      DEL price:58 price:113 price:171
    others:
      - |
        SET price:58 29000 KEEPTTL
        SET price:113 29000 EX 600
        UNLINK price:171
        :call getPrice(171)
    mistakes:
      flushed:
        when: { happened: flush }
        answer: |
          FLUSHALL
      waited:
        when: { event: expired, key: price:100 }
        answer: |
          :wait 61m
      no-ttl:
        when: { any: *immortal }
        answer: |
          SET price:58 29000
          SET price:113 29000
          SET price:171 29000

  delete-on-write:
    kind: code
    database:
      schema: &products |
        CREATE TABLE products (id INTEGER PRIMARY KEY, price INTEGER NOT NULL);
        WITH RECURSIVE ids(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids WHERE id < 10)
        INSERT INTO products SELECT id, 49000 FROM ids;
    workloads:
      sale:
        rate: 100
        durationMs: 6000
        keys: { count: 10 }
        mix: [{ call: "getPrice({key})", fresh: "SELECT price FROM products WHERE id = {key}" }]
        happenings:
          - { atMs: 0, do: FLUSHALL }
          - { atMs: 0, do: ":sql UPDATE products SET price = 49000" }
          - { atMs: 1000, everyMs: 550, do: ":call setPrice({n}, 39000)" }

  late-reader:
    app: delete-on-write/solution.ts
    database:
      schema: |
        CREATE TABLE products (id INTEGER PRIMARY KEY, price INTEGER NOT NULL);
        INSERT INTO products VALUES (1, 49000), (2, 49000);
      latencyMs: 800
    checks:
      changed:
        all:
          - { sql: SELECT price FROM products WHERE id = 1, is: 39000 }
          - &deleted { info: cmdstat_del, matches: "calls=[1-9].*" }
      stale:
        all:
          - &old-cached { run: GET price:1, is: 49000 }
          - { not: &by-hand { event: set, key: price:1, by: learner } }
    solution: |
      :call A getPrice(1) &
      :wait 100ms
      :freeze A
      :call B setPrice(1, 39000)
      :thaw A
      :wait 1s
    others:
      - |
        :call C getPrice(1) &
        :wait 100ms
        :freeze C 5s
        :call A setPrice(1, 39000)
        :wait 10s
    mistakes:
      by-hand:
        when: *by-hand
        answer: |
          :call setPrice(1, 39000)
          SET price:1 49000
      bypassed:
        when:
          all:
            - { sql: SELECT price FROM products WHERE id = 1, is: 39000 }
            - { not: *deleted }
            - *old-cached
        answer: |
          :call getPrice(1)
          :sql UPDATE products SET price = 39000 WHERE id = 1
      in-order:
        when: { all: [{ event: del, key: price:1 }, { not: *old-cached }] }
        answer: |
          :call A getPrice(1)
          :call B setPrice(1, 39000)

  closing-the-race:
    kind: choose
    multiple: true
    right: [ttl, claim]
