chapter: replication
order: 20
minutes: 12
glossary:
  - term: { en: failover, ko: 페일오버 }
    meaning:
      en: Promoting a replica to take the place of its master.
      ko: 레플리카를 승격해 마스터를 대신하게 하는 것입니다.
  - term: { en: network partition, ko: 네트워크 파티션 }
    meaning:
      en: A fault in which machines keep running, but some cannot reach the others.
      ko: 머신은 모두 살아 있지만 일부가 서로 통신하지 못하는 장애입니다.
exercises:
  lose-an-order:
    topology: replicated
    layout: { replicas: 1 }
    checks:
      acknowledged:
        once:
          all:
            - { run: GET order:2, on: 7001, is: paid }
            - { fact: follows, on: 7002, is: 7001 }
      failed-over:
        all:
          - { fact: state, on: 7001, is: dead }
          - { fact: role, on: 7002, is: master }
      lost:
        all:
          - once: { run: GET order:2, on: 7001, is: paid }
          - always: { not: { run: EXISTS order:2, on: 7002, is: 1 } }
          - { run: EXISTS order:2, on: 7002, is: 0 }
    solution: |
      :partition 7001 | 7002
      SET order:2 paid
      :kill 7001
      :connect 7002
      REPLICAOF NO ONE
    others:
      - |
        :delay 7001 7002 30s
        SET order:2 paid
        :kill 7001 host
        redis-cli -p 7002 REPLICAOF NO ONE
    mistakes:
      arrived:
        when: { once: { run: EXISTS order:2, on: 7002, is: 1 } }
        answer: |
          SET order:2 paid
          :kill 7001
          :connect 7002
          REPLICAOF NO ONE
          DEL order:2
      not-promoted:
        when:
          all:
            - { fact: state, on: 7001, is: dead }
            - { fact: role, on: 7002, is: replica }
        answer: |
          :partition 7001 | 7002
          SET order:2 paid
          :kill 7001

  retry-after-wait:
    kind: predict
    topology: replicated
    layout: { replicas: 1 }
    lines: |
      SET stock 10
      :partition 7001 | 7002
      DECRBY stock 3
      WAIT 1 50
      :heal
      DECRBY stock 3
      WAIT 1 50
      GET stock

  promote-the-right-one:
    topology: replicated
    workloads:
      orders:
        rate: 20
        durationMs: 10000
        mix: [{ send: "RPUSH orders order:{n}\nWAIT 1 100" }]
        happenings: [{ atMs: 6000, do: ":partition 7001 | 7002" }]
    # The old connection is closed, or healing the cut would still deliver the orders that wait at it.
    setup: |
      :traffic orders
      :kill 7001
      :connect 7002
      CLIENT KILL TYPE master
      :heal
    afterwards: ":wait 7s"
    checks:
      promoted:
        all:
          - { fact: state, on: master, is: running }
          - { fact: role, on: master, is: master }
          - { fact: state, on: 7001, is: dead }
          - { fact: writableCount, is: 1 }
      followed:
        all:
          - { fact: followsMaster, on: replicas, is: true }
          - { fact: link, on: replicas, is: up }
      complete:
        all:
          - { run: LLEN orders, on: servers, is: 200 }
          - { event: [rpush, lpush, linsert], key: orders, by: learner, atMost: 0 }
    solution: |
      INFO replication
      :connect 7003
      INFO replication
      REPLICAOF NO ONE
      :connect 7002
      REPLICAOF 127.0.0.1 7003
    others:
      - |
        REPLICAOF 127.0.0.1 7003
        :wait 20s
        redis-cli -p 7003 REPLICAOF NO ONE
    mistakes:
      two-masters:
        when: { fact: writableCount, between: [2, 3] }
        answer: |
          REPLICAOF NO ONE
          redis-cli -p 7003 REPLICAOF NO ONE
      behind:
        when:
          all:
            - { fact: role, on: 7002, is: master }
            - not: { run: LLEN orders, on: 7002, is: 200 }
        answer: |
          :heal
          :wait 1s
          REPLICAOF NO ONE
          redis-cli -p 7003 REPLICAOF 127.0.0.1 7002
      left-behind:
        when:
          all:
            - { fact: role, on: 7003, is: master }
            - { fact: follows, on: 7002, is: 7001 }
        answer: |
          redis-cli -p 7003 REPLICAOF NO ONE

  refuse-when-alone:
    topology: replicated
    workloads:
      orders:
        rate: 20
        durationMs: 5000
        mix: [{ send: "RPUSH orders order:{n}" }]
      alone:
        rate: 20
        durationMs: 20000
        mix: [{ send: "RPUSH orders order:{n}" }]
        happenings:
          - { atMs: 0, do: ":partition 7001 | 7002 7003" }
          - { atMs: 19990, do: ":heal" }
    afterwards: |
      :heal
      :restart 7002
      :restart 7003
      :wait 7s
      :kill 7003
      :traffic orders
      :traffic alone
    checks:
      available: { metric: errors, of: orders, between: [0, 0] }
      bounded: { metric: acknowledgedWrites, of: alone, between: [0, 100] }
    solution: |
      CONFIG SET min-replicas-to-write 1 min-replicas-max-lag 3
    others:
      - |
        :traffic alone
        :kill 7002
        CONFIG SET min-replicas-max-lag 2
        CONFIG SET min-replicas-to-write 1
    mistakes:
      too-strict:
        when: { setting: min-replicas-to-write, on: 7001, between: [2, 1000] }
        answer: |
          CONFIG SET min-replicas-to-write 2 min-replicas-max-lag 3
      switched-off:
        when: { setting: min-replicas-max-lag, on: 7001, is: 0 }
        answer: |
          CONFIG SET min-replicas-to-write 1 min-replicas-max-lag 0
      too-patient:
        when:
          all:
            - { setting: min-replicas-to-write, on: 7001, is: 1 }
            - { metric: acknowledgedWrites, of: alone, between: [101, 1000] }
        answer: |
          CONFIG SET min-replicas-to-write 1
