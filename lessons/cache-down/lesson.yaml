chapter: caching
order: 80
minutes: 12
glossary:
  - term: { en: load shedding, ko: 부하 차단 (load shedding) }
    meaning:
      en: Refusing some requests at once, so that the rest can still be served in time.
      ko: 나머지 요청을 제때 처리할 수 있도록 일부 요청을 즉시 거절하는 것입니다.
  - term: { en: circuit breaker, ko: 서킷 브레이커 }
    meaning:
      en: Code that stops calling a failing service for a while, and then tries it again.
      ko: 실패하는 서비스의 호출을 한동안 멈췄다가 다시 시도해 보는 장치입니다.
exercises:
  why-it-hangs:
    kind: choose
    database: &products
      schema: |
        CREATE TABLE products (id INTEGER PRIMARY KEY, name TEXT NOT NULL, price REAL NOT NULL);
        WITH RECURSIVE ids(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids WHERE id < 100)
        INSERT INTO products SELECT id, 'Item ' || id, id * 1000 FROM ids;
      latencyMs: 50
      capacity: 3
    right: [waiting]

  load-without-cache:
    kind: choose
    app: survive-the-outage/starter.ts
    database: *products
    workloads: &outage
      outage:
        rate: 150
        durationMs: 7000
        timeoutMs: 5000
        keys: { count: 10 }
        mix: [{ call: "getProduct({key})" }]
        happenings:
          - { atMs: 2000, do: ":freeze 2s" }
    right: [twenty]

  survive-the-outage:
    kind: code
    database: *products
    workloads: *outage
