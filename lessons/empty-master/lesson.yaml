chapter: replication
order: 30
minutes: 10
exercises:
  replica-after-restart:
    kind: predict
    topology: replicated
    conf: save ""
    layout:
      nodeConf: { 7002: appendonly yes, 7003: appendonly yes }
    setup: &points |
      :bulk 2000 HSET points user:{n} {random:5000}
      :wait 100ms
    lines: |
      :kill 7001
      :restart 7001
      :wait 10s
      :connect 7002
      HLEN points

  rescue-the-copies:
    topology: replicated
    layout:
      # As `conf`, this would open the editor, which the task does not need.
      nodeConf: { 7001: save "", 7002: save "", 7003: save "" }
    setup: |
      :bulk 2000 HSET points user:{n} {random:5000}
      :wait 100ms
      :kill 7001
      :connect 7002
    afterwards: ":wait 12s"
    checks:
      together:
        all:
          - { fact: writableCount, is: 1 }
          - { fact: replicaCount, is: 2 }
          - { fact: link, on: replicas, is: up }
      intact:
        all:
          - { run: HLEN points, on: servers, is: 2000 }
          - &untouched { event: hset, key: points, by: learner, atMost: 0 }
          - { fact: state, on: 7001, is: running }
    solution: |
      REPLICAOF NO ONE
      :connect 7003
      REPLICAOF 127.0.0.1 7002
      :restart 7001
      :connect 7001
      REPLICAOF 127.0.0.1 7002
    others:
      - |
        redis-cli -p 7003 REPLICAOF NO ONE
        :conf 7001 "port 7001\nreplicaof 127.0.0.1 7003"
        :restart 7001
        :wait 20s
    mistakes:
      wiped:
        when: { run: EXISTS points, on: servers, is: 0 }
        answer: |
          :restart 7001
      still-a-master:
        when:
          all:
            - { fact: role, on: 7001, is: master }
            - { fact: writableCount, between: [2, 3] }
        answer: |
          REPLICAOF NO ONE
          redis-cli -p 7003 REPLICAOF 127.0.0.1 7002
          :restart 7001

  what-saves-the-data:
    kind: choose
    multiple: true
    topology: sentinel
    conf: save ""
    setup: *points
    options:
      quick-restart: |
        :kill 7001
        :wait 1s
        :restart 7001
        :wait 25s
      slow-restart: |
        :kill 7001
        :wait 30s
        :restart 7001
        :wait 25s
      min-replicas: |
        CONFIG SET min-replicas-to-write 1
        CONFIG REWRITE
        :kill 7001
        :wait 1s
        :restart 7001
        :wait 25s
      master-aof: |
        CONFIG SET appendonly yes
        CONFIG REWRITE
        :wait 1s
        :kill 7001
        :wait 1s
        :restart 7001
        :wait 25s
    checks:
      kept: { run: HLEN points, on: servers, is: 2000 }

  survive-a-restart:
    topology: replicated
    conf: save ""
    setup: *points
    workloads:
      orders:
        rate: 20
        durationMs: 2500
        mix: [{ send: "RPUSH orders order:{n}" }]
        kept: LLEN orders
    afterwards: |
      :wait 1s
      :traffic orders
      :restart 7001
      :wait 7s
      :restart 7002
      :restart 7003
      :wait 7s
    checks:
      intact:
        all:
          - { run: HLEN points, on: servers, is: 2000 }
          - *untouched
          - { metric: errors, of: orders, between: [0, 0] }
          - { metric: lostWrites, of: orders, between: [0, 0] }
      every-node:
        all:
          - { setting: appendonly, on: servers, is: "yes" }
          - { fact: replicaCount, is: 2 }
          - { fact: link, on: replicas, is: up }
    solution: |
      CONFIG SET appendonly yes
      CONFIG REWRITE
      :connect 7002
      CONFIG SET appendonly yes
      CONFIG REWRITE
      :connect 7003
      CONFIG SET appendonly yes
      CONFIG REWRITE
    others:
      - |
        :conf 7002 "port 7002\nreplicaof 127.0.0.1 7001\nappendonly yes"
        :conf 7003 "port 7003\nreplicaof 127.0.0.1 7001\nappendonly yes"
        CONFIG SET appendonly yes
        :conf 7001 "port 7001\nappendonly yes"
    mistakes:
      snapshot-only:
        when:
          all:
            - { run: HLEN points, on: 7001, is: 2000 }
            - { setting: appendonly, on: 7001, is: "no" }
        answer: |
          SAVE
      not-in-file:
        when:
          all:
            - before: { setting: appendonly, on: 7001, is: "yes" }
            - { setting: appendonly, on: 7001, is: "no" }
        answer: |
          CONFIG SET appendonly yes
      started-empty:
        when:
          all:
            - { setting: appendonly, on: 7001, is: "yes" }
            - { run: EXISTS points, on: 7001, is: 0 }
        answer: |
          :conf 7001 "port 7001\nappendonly yes"
          :restart 7001
      master-only:
        when:
          all:
            - { setting: appendonly, on: 7001, is: "yes" }
            - not: { setting: appendonly, on: servers, is: "yes" }
        answer: |
          CONFIG SET appendonly yes
          CONFIG REWRITE
