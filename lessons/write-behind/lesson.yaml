chapter: caching
order: 40
minutes: 12
glossary:
  - term: { en: write-behind, ko: Write-behind }
    meaning:
      en: Writes collect in the cache, and are saved to the database later, in batches. Also called write-back.
      ko: 쓰기를 캐시에 모았다가 나중에 한꺼번에 DB에 저장하는 방식입니다. Write-back이라고도 합니다.
exercises:
  view-counter:
    kind: code
    database:
      schema: |
        CREATE TABLE pages (id INTEGER PRIMARY KEY, views INTEGER NOT NULL);
        INSERT INTO pages VALUES (1, 100), (2, 0), (3, 2500);
    workloads:
      views:
        rate: 200
        durationMs: 4000
        keys: { count: 3, pattern: zipf }
        mix: [{ call: "recordView({key})" }]
        happenings: [{ atMs: 1000, everyMs: 1000, do: ":call flush()" }]

  flush-interval:
    kind: choose
    instances: 1
    setup: CONFIG SET save ""
    app: view-counter/solution.ts
    database:
      schema: |
        CREATE TABLE pages (id INTEGER PRIMARY KEY, views INTEGER NOT NULL);
        INSERT INTO pages VALUES (1, 0), (2, 0), (3, 0);
        CREATE TABLE totals (writes INTEGER NOT NULL);
        INSERT INTO totals VALUES (0);
        CREATE TRIGGER counted AFTER UPDATE ON pages BEGIN UPDATE totals SET writes = writes + 1; END;
    workloads:
      day:
        rate: 0.01
        durationMs: 86400000
        keys: &three { count: 3, pattern: sequential }
        mix: &view [{ call: "recordView({key})", writes: true }]
        happenings: [{ atMs: 600000, everyMs: 600000, do: ":call flush()" }]
      # Redis restarts just before a flush is due, which is the worst moment.
      every-1m:
        rate: 0.1
        durationMs: 1800000
        keys: *three
        mix: *view
        kept: ":sql SELECT sum(views) FROM pages"
        happenings: [{ atMs: 60000, everyMs: 60000, do: ":call flush()" }, &crash { atMs: 1799000, do: ":restart" }]
      every-5m:
        rate: 0.1
        durationMs: 1800000
        keys: *three
        mix: *view
        kept: ":sql SELECT sum(views) FROM pages"
        happenings: [{ atMs: 300000, everyMs: 300000, do: ":call flush()" }, *crash]
      every-10m:
        rate: 0.1
        durationMs: 1800000
        keys: *three
        mix: *view
        kept: ":sql SELECT sum(views) FROM pages"
        happenings: [{ atMs: 600000, everyMs: 600000, do: ":call flush()" }, *crash]
      every-30m:
        rate: 0.1
        durationMs: 1800000
        keys: *three
        mix: *view
        kept: ":sql SELECT sum(views) FROM pages"
        happenings: [{ atMs: 1800000, do: ":call flush()" }, *crash]
    options:
      every-1m: ":traffic every-1m"
      every-5m: ":traffic every-5m"
      every-10m: ":traffic every-10m"
      every-30m: ":traffic every-30m"
    checks:
      few-lost: { sql: SELECT sum(views) FROM pages, between: [140, 180] }
      few-writes: { sql: SELECT writes FROM totals, between: [0, 30] }

  crash-safe-flush:
    kind: code
    database:
      schema: |
        CREATE TABLE pages (id INTEGER PRIMARY KEY, views INTEGER NOT NULL, last_batch TEXT NOT NULL DEFAULT '');
        INSERT INTO pages (id, views) VALUES (1, 100), (2, 0), (3, 2500);
    workloads:
      deploys:
        rate: 0
        durationMs: 5000
        keys: *three
        mix: [{ call: "B recordView({key})", writes: true }]
        bursts: [{ atMs: 0, requests: 450, overMs: 4500 }]
        kept: ":sql SELECT sum(views) FROM pages"
        happenings:
          - { atMs: 1000, everyMs: 1000, do: ":call A flush()" }
          - { atMs: 1015, everyMs: 2000, do: ":restart A" }

  view-count-advice:
    kind: choose
    multiple: true
    right: [shown, visitors]
