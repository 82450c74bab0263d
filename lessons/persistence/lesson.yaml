chapter: operations
order: 60
minutes: 12
glossary:
  - term: { en: RDB, ko: RDB }
    meaning:
      en: The file format of Redis's snapshots, and the name for persistence by snapshots.
      ko: Redis 스냅샷의 파일 형식이며, 스냅샷으로 데이터를 보존하는 방식을 가리키기도 합니다.
  - term: { en: AOF (append-only file), ko: AOF }
    meaning:
      en: A record on disk of every write, which Redis replays when it starts.
      ko: 모든 쓰기를 디스크에 차례로 남긴 기록입니다. Redis는 시작할 때 이를 다시 실행합니다.
  - term: { en: fsync, ko: fsync }
    meaning:
      en: The system call that waits until what was written to a file is really on the disk.
      ko: 파일에 쓴 내용이 실제로 디스크에 기록될 때까지 기다리는 시스템 콜입니다.
exercises:
  stock-after-crash:
    kind: predict
    workloads:
      orders: &orders
        rate: 20
        durationMs: 12500
        mix: [{ send: "RPUSH orders order:{n}" }]
        kept: LLEN orders
    lines: |
      SET stock 10
      BGSAVE
      :wait 1s
      DECRBY stock 3
      :wait 10m
      DECRBY stock 2
      :kill
      :restart
      GET stock

  bound-the-loss:
    conf: |
      save ""
      appendonly no
    workloads:
      orders: *orders
    afterwards: |
      :restart
      :wait 100ms
      :traffic orders
      :kill
      :restart
      :wait 1s
    checks:
      bounded:
        all:
          - { metric: errors, of: orders, between: [0, 0] }
          - { metric: lostWrites, of: orders, between: [0, 200] }
      snapshots-only: { setting: appendonly, is: "no" }
    solution: |
      :conf "save 9 1\nappendonly no\n"
      :restart
    others:
      - |
        CONFIG SET save "3600 1 10 100"
        CONFIG REWRITE
    mistakes:
      not-in-file:
        when:
          all:
            - before: { setting: save, matches: ".+" }
            - { setting: save, is: "" }
        answer: |
          CONFIG SET save "5 1"
      too-rare:
        when:
          all:
            - { setting: save, matches: ".+" }
            - { metric: lostWrites, of: orders, between: [201, 100000] }
        answer: |
          :conf "save 10 10000"
      by-hand:
        when:
          all:
            - { setting: save, is: "" }
            - before: { info: rdb_saves, between: [1, 100000] }
        answer: |
          BGSAVE
          :wait 1s

  what-survives:
    kind: choose
    multiple: true
    conf: |
      save ""
      appendonly yes
      appendfsync everysec
    workloads:
      orders: *orders
    options:
      everysec-power: |
        :traffic orders
        :kill host
        :restart
        :wait 1s
      no-kill: |
        CONFIG SET appendfsync no
        :traffic orders
        :kill
        :restart
        :wait 1s
      always-power: |
        CONFIG SET appendfsync always
        :traffic orders
        :kill host
        :restart
        :wait 1s
      no-power: |
        CONFIG SET appendfsync no
        :traffic orders
        :kill host
        :restart
        :wait 1s
      always-flush: |
        CONFIG SET appendfsync always
        :traffic orders
        FLUSHALL
        :kill
        :restart
        :wait 1s
    checks:
      nothing-lost: { metric: lostWrites, of: orders, between: [0, 0] }

  switch-to-aof:
    conf: |
      save 3600 1 300 100 60 10000
      appendonly no
    setup: |
      :bulk 3000 HSET points user:{n} {random:5000}
      SAVE
      :bulk 2000 HSET points newcomer:{n} {random:5000}
    workloads:
      orders: *orders
    afterwards: |
      :wait 1s
      :traffic orders
      :restart
      :wait 1s
    checks:
      intact:
        all:
          - { run: HLEN points, is: 5000 }
          - { event: [hset, hdel, del], key: points, by: learner, atMost: 0 }
      logged:
        all:
          - { setting: appendonly, is: "yes" }
          - { metric: errors, of: orders, between: [0, 0] }
          - { metric: lostWrites, of: orders, between: [0, 0] }
    solution: |
      CONFIG SET appendonly yes
      :wait 1s
      INFO persistence
      CONFIG REWRITE
    others:
      - |
        CONFIG SET appendonly yes
        :wait 1s
        :conf "appendonly yes\nappendfsync always"
        :restart
    mistakes:
      started-empty:
        when:
          all:
            - { setting: appendonly, is: "yes" }
            - { run: EXISTS points, is: 0 }
        answer: |
          SAVE
          :conf "save 3600 1 300 100 60 10000\nappendonly yes"
          :restart
      not-in-file:
        when:
          all:
            - before: { setting: appendonly, is: "yes" }
            - { setting: appendonly, is: "no" }
        answer: |
          CONFIG SET appendonly yes
