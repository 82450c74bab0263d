chapter: caching
order: 70
minutes: 11
glossary:
  - term: { en: local cache, ko: 로컬 캐시 }
    meaning:
      en: A cache in the memory of one application instance, which the other instances cannot see.
      ko: 애플리케이션 인스턴스 하나의 메모리에 두는 캐시로, 다른 인스턴스에서는 보이지 않습니다.
exercises:
  who-is-stale:
    kind: choose
    multiple: true
    app: tell-the-others/starter.ts
    database: &prices
      schema: |
        CREATE TABLE products (id INTEGER PRIMARY KEY, price INTEGER NOT NULL);
        WITH RECURSIVE ids(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids WHERE id < 10)
        INSERT INTO products SELECT id, 49000 FROM ids;
    right: [a]

  who-hears:
    kind: predict
    clients: 2
    lines: |
      PUBLISH stock-changed 1
      :client 2
      SUBSCRIBE stock-changed
      :client 3
      SUBSCRIBE price-changed
      :client 4
      SUBSCRIBE price-changed stock-changed
      :client 1
      PUBLISH stock-changed 2

  tell-the-others:
    kind: code
    database: *prices
    workloads:
      sale:
        rate: 100
        durationMs: 6000
        keys: { count: 10 }
        mix: [{ call: "getPrice({key})", fresh: "SELECT price FROM products WHERE id = {key}" }]
        happenings: [{ atMs: 1000, everyMs: 550, do: ":call setPrice({n}, {random:400}00)" }]
