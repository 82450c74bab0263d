chapter: caching
order: 60
minutes: 11
glossary:
  - term: { en: cache avalanche, ko: 캐시 애벌랜치 }
    meaning:
      en: Many cached keys go at the same time, and their reads all fall on the database.
      ko: 많은 캐시 키가 한꺼번에 사라져 그 읽기가 모두 DB로 쏟아지는 현상입니다.
  - term: { en: jitter, ko: 지터 (jitter) }
    meaning:
      en: A random amount added to a time, so that things which started together do not end together.
      ko: 함께 시작한 것들이 함께 끝나지 않도록 시간에 더하는 무작위 값입니다.
  - term: { en: negative caching, ko: 네거티브 캐싱 }
    meaning:
      en: Caching the answer that something does not exist.
      ko: 데이터가 없다는 결과를 캐시하는 것입니다.
exercises:
  spread-the-expiry:
    workloads:
      shop:
        rate: 300
        durationMs: 18000
        keys: { count: 300, pattern: sequential }
        mix: [{ lookAside: "product:{key}" }]
        database: { latencyMs: 25, capacity: 2 }
        timeoutMs: 5000
    checks:
      smooth: { metric: p99Ms, of: shop, between: [0, 300] }
      refreshed: { metric: databaseReads, of: shop, between: [300, 100000] }
    solution: |
      :bulk 300 SET product:{n} cached EX {random:15}
      :traffic shop
    others:
      - |
        :bulk 300 SET product:{n} cached PX {random:14000}
        :traffic shop
    mistakes:
      not-refreshed:
        when: { metric: databaseReads, of: shop, between: [0, 299] }
        answer: |
          :bulk 300 SET product:{n} cached EX {random:600}
          :traffic shop
      together:
        when: { metric: p99Ms, of: shop, between: [301, 100000] }
        answer: |
          :bulk 300 SET product:{n} cached EX 12
          :traffic shop

  cache-not-found:
    kind: code
    database:
      schema: |
        CREATE TABLE products (id INTEGER PRIMARY KEY, name TEXT NOT NULL, price REAL NOT NULL);
        WITH RECURSIVE ids(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids WHERE id < 50)
        INSERT INTO products SELECT id, 'Item ' || id, id * 1000 FROM ids;
    workloads:
      dead-links:
        rate: 200
        durationMs: 4000
        keys: { count: 5 }
        mix: [{ call: "getProduct({key})" }, { call: "getProduct(90{key})" }]
        happenings: [{ atMs: 0, do: FLUSHALL }]

  made-up-ids:
    kind: choose
    multiple: true
    workloads:
      scraper:
        rate: 500
        durationMs: 10000
        keys: { count: 2000000 }
        mix: [{ lookAside: "product:{key}" }]
        cache: { ttlMs: 30000, valueBytes: 4 }
    right: [bitmap, limit]
