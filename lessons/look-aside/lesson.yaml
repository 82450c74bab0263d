chapter: caching
order: 10
minutes: 11
glossary:
  - term: { en: look-aside cache, ko: Look-aside 캐시 }
    meaning:
      en: The application asks the cache first, and on a miss reads the database and stores the result. Also called cache-aside or lazy loading.
      ko: 애플리케이션이 캐시를 먼저 조회하고, 없으면 DB를 읽어 그 결과를 저장하는 방식입니다. Cache-aside, lazy loading이라고도 합니다.
  - term: { en: hit ratio, ko: 히트율 }
    meaning:
      en: The share of reads that find their value in the cache (hits), as against those that do not (misses).
      ko: 전체 읽기 중 캐시에서 값을 찾은 비율입니다. 찾으면 히트, 못 찾으면 미스라고 합니다.
  - term: { en: p99, ko: p99 }
    meaning:
      en: The time within which 99 of 100 requests end. Half of them end within p50.
      ko: 요청 100개 중 99개가 끝나는 데 걸리는 시간입니다. p50은 절반이 끝나는 시간입니다.
exercises:
  cache-by-hand:
    app: look-aside/starter.ts
    database: &shop-database
      schema: |
        CREATE TABLE products (id INTEGER PRIMARY KEY, name TEXT NOT NULL, price REAL NOT NULL);
        INSERT INTO products VALUES (1, 'Keyboard', 49000), (2, 'Mouse', 19.99), (3, 'Monitor', 320000);
        WITH RECURSIVE ids(id) AS (SELECT 4 UNION ALL SELECT id + 1 FROM ids WHERE id < 100)
        INSERT INTO products SELECT id, 'Item ' || id, 1000 + id * 7919 % 500 * 100 FROM ids;
      capacity: 2
    workloads: &shop
      shop:
        rate: 300
        durationMs: 4000
        timeoutMs: 5000
        keys: { count: 100, pattern: zipf }
        mix: [{ call: "getProduct({key})" }]
    checks:
      price: { run: GET price:37, matches: '1300(\.0+)?', secret: true }
      lifetime: { run: TTL price:37, between: [1, 300] }
    solution: |
      GET price:37
      :sql SELECT price FROM products WHERE id = 37
      SET price:37 1300 EX 300
    others:
      - |
        :call getProduct(37)
        PSETEX price:37 120000 1300
    mistakes:
      no-ttl:
        when: { run: TTL price:37, is: -1 }
        answer: |
          SET price:37 1300
      too-long:
        when: { run: TTL price:37, between: [301, 9000000000] }
        answer: |
          SET price:37 1300 EX 300000
      only-asked:
        when:
          all:
            - { saw: { keys: [price:37], is: null } }
            - { run: EXISTS price:37, is: 0 }
        answer: |
          GET price:37
          :sql SELECT price FROM products WHERE id = 37
          GET price:37

  look-aside:
    kind: code
    database: *shop-database
    workloads: *shop

  worth-caching:
    kind: choose
    multiple: true
    workloads:
      catalogue:
        rate: 500
        durationMs: 10000
        mix: &look-up [{ lookAside: "row:{key}" }]
        keys: { count: 1000, pattern: zipf }
      invoices:
        rate: 500
        durationMs: 10000
        mix: *look-up
        keys: { count: 5000, pattern: sequential }
      news:
        rate: 500
        durationMs: 10000
        mix: *look-up
        keys: { count: 1000000, pattern: zipf, skew: 1.3 }
      archive:
        rate: 500
        durationMs: 10000
        mix: *look-up
        keys: { count: 1000000, pattern: uniform }
      rates:
        rate: 500
        durationMs: 10000
        mix: *look-up
        keys: { count: 150, pattern: uniform }
    options:
      invoices: ":traffic invoices"
      news: ":traffic news"
      archive: ":traffic archive"
      rates: ":traffic rates"
    checks:
      mostly-hits: { info: keyspace_hits, between: [2500, 5000] }
