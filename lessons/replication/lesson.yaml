chapter: replication
order: 10
minutes: 10
glossary:
  - term: { en: master, ko: 마스터 }
    meaning:
      en: The server that takes the writes, and sends them on to its replicas.
      ko: 쓰기를 받아 처리하고, 이를 레플리카에 전달하는 서버입니다.
  - term: { en: replica, ko: 레플리카 }
    meaning:
      en: A server that keeps a copy of a master's data. Some of Redis's output still calls it a slave.
      ko: 마스터의 데이터를 복제해 두는 서버입니다. Redis의 일부 출력에는 아직 slave로 표시됩니다.
  - term: { en: replication offset, ko: 복제 오프셋 }
    meaning:
      en: How many bytes of the master's stream of writes a server has reached.
      ko: 마스터의 쓰기 스트림을 몇 바이트까지 처리했는지 나타내는 값입니다.
  - term: { en: replication backlog, ko: 복제 백로그 }
    meaning:
      en: The latest bytes of that stream, which a master keeps for replicas that reconnect.
      ko: 다시 연결하는 레플리카를 위해 마스터가 보관하는, 쓰기 스트림의 최근 부분입니다.
exercises:
  attach-a-replica:
    topology: replicated
    layout: { replicas: 0, spares: 1 }
    setup: |
      :bulk 2000 HSET points user:{n} {random:5000}
      redis-cli -p 7002 SET left-over 1
    afterwards: |
      :wait 7s
      :restart 7002
      redis-cli -p 7001 SET news today
      :wait 7s
    checks:
      copied:
        all:
          - { run: HLEN points, on: 7001, is: 2000 }
          - { run: HLEN points, on: 7002, is: 2000 }
      follows:
        all:
          - { fact: follows, on: 7002, is: 7001 }
          - { fact: link, on: 7002, is: up }
          - { run: GET news, on: 7002, is: today }
    solution: |
      :connect 7002
      REPLICAOF 127.0.0.1 7001
      CONFIG REWRITE
    others:
      - |
        :conf 7002 "port 7002\nreplicaof 127.0.0.1 7001"
        :restart 7002
    mistakes:
      backwards:
        when: { once: { fact: follows, on: 7001, is: 7002 } }
        answer: |
          :connect 7001
          REPLICAOF 127.0.0.1 7002
      not-in-file:
        when:
          all:
            - before: { fact: follows, on: 7002, is: 7001 }
            - { fact: role, on: 7002, is: master }
        answer: |
          :connect 7002
          REPLICAOF 127.0.0.1 7001

  read-your-write:
    kind: choose
    topology: replicated
    layout: { replicas: 1 }
    setup: |
      SET name:7 Ada
      SET name:8 Bo
      :wait 100ms
    options:
      pause: |
        :delay 7001 7002 2s
        SET name:8 Bora
        :wait 500ms
        :connect 7002
        GET name:8
      refuse-stale: |
        redis-cli -p 7002 CONFIG SET replica-serve-stale-data no
        :delay 7001 7002 2s
        SET name:8 Bora
        :connect 7002
        GET name:8
      ask-master: |
        :delay 7001 7002 2s
        SET name:8 Bora
        GET name:8
      transaction: |
        :delay 7001 7002 2s
        MULTI
        SET name:8 Bora
        EXEC
        :connect 7002
        GET name:8
    checks:
      never-old: { not: { saw: { keys: [name:8], is: Bo } } }

  size-the-backlog:
    topology: replicated
    layout:
      replicas: 1
      # As `conf`, this would open the editor, and leave the terminal too short for the log.
      nodeConf:
        7001: &impatient |
          repl-timeout 5
          repl-ping-replica-period 1
        7002: *impatient
    workloads:
      outage:
        rate: 20
        durationMs: 32000
        keys: { count: 100 }
        mix: [{ send: "SET page:{key} {bytes:5000}" }]
        happenings:
          - { atMs: 1000, do: ":partition 7001 | 7002" }
          - { atMs: 31000, do: ":heal" }
    afterwards: |
      :heal
      :wait 8s
      redis-cli -p 7001 CONFIG RESETSTAT
      :traffic outage
      :wait 8s
    checks:
      partial:
        all:
          - { info: sync_full, on: 7001, is: 0 }
          - { info: sync_partial_ok, on: 7001, between: [1, 100] }
          - { fact: link, on: 7002, is: up }
          - { metric: errors, of: outage, between: [0, 0] }
      modest: { setting: repl-backlog-size, on: 7001, between: [0, 10485760] }
    solution: |
      CONFIG SET repl-backlog-size 6mb
    others:
      - |
        :traffic outage
        :partition 7002
        redis-cli -p 7001 CONFIG SET repl-backlog-size 4000000
    mistakes:
      wrong-server:
        when:
          all:
            - { setting: repl-backlog-size, on: 7001, is: 1048576 }
            - not: { setting: repl-backlog-size, on: 7002, is: 1048576 }
        answer: |
          redis-cli -p 7002 CONFIG SET repl-backlog-size 6mb
      too-large:
        when: { not: { setting: repl-backlog-size, on: 7001, between: [0, 10485760] } }
        answer: |
          CONFIG SET repl-backlog-size 100mb
      never-dropped:
        when:
          all:
            - { setting: repl-timeout, on: servers, between: [30, 2147483647] }
            - { info: sync_full, on: 7001, is: 0 }
        answer: |
          CONFIG SET repl-timeout 60
          redis-cli -p 7002 CONFIG SET repl-timeout 60
      too-small:
        when:
          all:
            - not: { setting: repl-backlog-size, on: 7001, is: 1048576 }
            - { info: sync_full, on: 7001, between: [1, 100] }
        answer: |
          CONFIG SET repl-backlog-size 2mb
