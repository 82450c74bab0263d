chapter: caching
order: 50
minutes: 12
glossary:
  - term: { en: cache stampede, ko: 캐시 스탬피드 }
    meaning:
      en: Many requests miss the same key at once, and each runs the same query to rebuild it.
      ko: 많은 요청이 같은 키에서 동시에 미스를 내고, 저마다 같은 쿼리로 값을 다시 만드는 현상입니다.
  - term: { en: early refresh, ko: 조기 갱신 }
    meaning:
      en: Rebuilding a cached value before it expires, while readers are still served the old one.
      ko: 기존 값으로 계속 응답하면서, 만료되기 전에 캐시 값을 다시 만드는 것입니다.
exercises:
  stampede-size:
    kind: choose
    multiple: true
    app: stampede/starter.ts
    database: &slow-database
      schema: |
        CREATE TABLE products (id INTEGER PRIMARY KEY, name TEXT NOT NULL, price REAL NOT NULL);
        INSERT INTO products VALUES (1, 'Keyboard', 49000), (2, 'Mouse', 19.99), (3, 'Monitor', 320000);
      latencyMs: 200
    # Each run caches the key first, and lasts until just after it has expired once.
    workloads:
      hot-key:
        rate: 200
        durationMs: 4000
        mix: &hot [{ lookAside: "bestsellers" }]
        database: &slow { latencyMs: 200, capacity: 10 }
        happenings: &two-seconds [{ atMs: 0, do: SET bestsellers cached EX 2 }]
      longer-ttl:
        rate: 200
        durationMs: 22000
        mix: *hot
        database: *slow
        happenings: [{ atMs: 0, do: SET bestsellers cached EX 20 }]
      faster-query:
        rate: 200
        durationMs: 4000
        mix: *hot
        database: { latencyMs: 20, capacity: 10 }
        happenings: *two-seconds
      bigger-database:
        rate: 200
        durationMs: 4000
        mix: *hot
        database: { latencyMs: 200, capacity: 100 }
        happenings: *two-seconds
      fewer-readers:
        rate: 20
        durationMs: 4000
        mix: *hot
        database: *slow
        happenings: *two-seconds
    options:
      longer-ttl: ":traffic longer-ttl"
      faster-query: ":traffic faster-query"
      bigger-database: ":traffic bigger-database"
      fewer-readers: ":traffic fewer-readers"
    checks:
      smaller: { info: keyspace_misses, between: [1, 20] }

  stampede:
    kind: code
    database: *slow-database
    workloads:
      launch:
        rate: 200
        durationMs: 4000
        mix: [{ call: getProduct(1) }]
        happenings: [{ atMs: 0, everyMs: 2100, do: DEL product:1 }]

  refresh-early:
    kind: code
    database: *slow-database
    workloads:
      steady:
        rate: 0
        durationMs: 70000
        mix: [{ call: getProduct(1) }]
        bursts: [{ atMs: 1000, requests: 1000, overMs: 69000 }]
        happenings:
          - { atMs: 0, do: FLUSHALL }
          - { atMs: 100, do: ":call getProduct(1)" }
