chapter: caching
order: 30
minutes: 12
glossary:
  - term: { en: write-through, ko: Write-through }
    meaning:
      en: Every write goes to both the database and the cache before it is reported as done.
      ko: 모든 쓰기를 DB와 캐시 양쪽에 반영한 뒤에 완료로 응답하는 방식입니다.
exercises:
  crossed-writes:
    kind: choose
    multiple: true
    database:
      schema: |
        CREATE TABLE products (id INTEGER PRIMARY KEY, price INTEGER NOT NULL);
        INSERT INTO products VALUES (1, 50);
    setup: SET price:1 50
    workloads:
      deleting:
        rate: 1000
        durationMs: 4000
        keys: { count: 100 }
        mix:
          - { weight: 2, lookAside: "auction:{key}" }
          - { update: "auction:{key}", cache: delete }
      writing-through:
        rate: 1000
        durationMs: 4000
        keys: { count: 100 }
        mix:
          - { weight: 2, lookAside: "lot:{key}" }
          - { update: "lot:{key}", cache: set }
    options:
      interleaved: |
        :sql UPDATE products SET price = 100
        :sql UPDATE products SET price = 200
        SET price:1 100
        SET price:1 200
      overtaken: |
        :sql UPDATE products SET price = 100
        :sql UPDATE products SET price = 200
        SET price:1 200
        SET price:1 100
      crashed: |
        :sql UPDATE products SET price = 200
        SET price:1 200
        :sql UPDATE products SET price = 100
      repaired: |
        :sql UPDATE products SET price = 100
        :sql UPDATE products SET price = 200
        SET price:1 200
    checks:
      disagree:
        not:
          any:
            - all: [{ sql: SELECT price FROM products, is: 100 }, { run: GET price:1, is: 100 }]
            - all: [{ sql: SELECT price FROM products, is: 200 }, { run: GET price:1, is: 200 }]

  newest-wins:
    kind: code
    database:
      schema: |
        CREATE TABLE products (id INTEGER PRIMARY KEY, price INTEGER NOT NULL, version INTEGER NOT NULL);
        INSERT INTO products VALUES (1, 49000, 9), (2, 15000, 1);
    workloads:
      bidding:
        rate: 100
        durationMs: 5900
        mix: [{ call: C getPrice(1), fresh: SELECT price FROM products WHERE id = 1 }]
        happenings:
          - { atMs: 0, do: ":call B setPrice(1, 49000)" }
          - { atMs: 1000, everyMs: 2000, do: ":call A setPrice(1, 5{n}000)" }
          - { atMs: 1003, everyMs: 2000, do: ":freeze A 200ms" }
          - { atMs: 1050, everyMs: 2000, do: ":call B setPrice(1, 5{n}500)" }

  bound-the-memory:
    setup: SET config:ttl 0
    database:
      schema: |
        CREATE TABLE articles (id INTEGER PRIMARY KEY, title TEXT NOT NULL);
        WITH RECURSIVE ids(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids WHERE id < 120)
        INSERT INTO articles SELECT id, 'Draft' FROM ids;
    instances: 1
    workloads:
      newsroom:
        rate: 0.25
        durationMs: 600000
        mix: [{ call: "getArticle({key})", keys: { count: 3, pattern: sequential } }]
        happenings: [{ atMs: 0, everyMs: 5001, do: ":call saveArticle({n}, Final)" }]
    checks:
      small: { metric: usedBytes, of: newsroom, between: [0, 2097152] }
      useful: { metric: databaseReads, of: newsroom, between: [0, 40] }
      working:
        all:
          - { metric: errors, of: newsroom, between: [0, 0] }
          - { metric: databaseWrites, of: newsroom, between: [120, 130] }
    solution: |
      SET config:ttl 90
      :traffic newsroom
    others:
      - |
        CONFIG SET maxmemory 1800kb maxmemory-policy allkeys-lru
        :traffic newsroom
    mistakes:
      too-long:
        when: { metric: usedBytes, of: newsroom, between: [2097153, 9000000000] }
        answer: |
          SET config:ttl 3600
          :traffic newsroom
      too-short:
        when: { metric: databaseReads, of: newsroom, between: [41, 9000] }
        answer: |
          SET config:ttl 10
          :traffic newsroom
