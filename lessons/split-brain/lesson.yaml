chapter: replication
order: 50
minutes: 12
glossary:
  - term: { en: split brain, ko: 스플릿 브레인 }
    meaning:
      en: Two servers taking writes at once, each believing that it is the master.
      ko: 두 서버가 저마다 자신이 마스터라고 믿고 동시에 쓰기를 받는 상태입니다.
  - term: { en: majority, ko: 과반수 }
    meaning:
      en: More than half of all voters, dead ones included. Two sides of a partition cannot both have one.
      ko: 죽은 노드까지 포함한 전체 투표자의 절반을 넘는 수입니다. 파티션의 양쪽이 동시에 과반수가 될 수는 없습니다.
exercises:
  sell-it-twice:
    topology: sentinel
    layout: &three-zones
      zones: { east: [7001, 7004], west: [7002, 7005], north: [7003, 7006] }
    checks:
      two-masters:
        all:
          - { nodeEvent: master-switched }
          - not: { did: failover }
          - once: { fact: writableCount, is: 2 }
      sold-twice:
        once:
          all:
            - { fact: writableCount, is: 2 }
            - { run: GET seat:7, on: 7001, is: ada }
            - { run: GET seat:7, on: master, is: bo }
      reunited:
        all:
          - { fact: role, on: 7001, is: replica }
          - { fact: link, on: 7001, is: up }
          - { run: GET seat:7, on: servers, is: bo }
    solution: |
      :partition east | west north
      :wait 10s
      SET seat:7 ada NX
      :connect master
      SET seat:7 bo NX
      :heal
      :wait 30s
    others:
      - |
        :partition 7001
        SET seat:7 ada
        :wait 15s
        :client 2
        :connect master
        SET seat:7 bo
        :heal
        :wait 30s
    mistakes:
      by-hand:
        when: { did: failover }
        answer: |
          redis-cli -p 7002 REPLICAOF NO ONE
      still-seen:
        when:
          all:
            - { did: partition }
            - { nodeEvent: master-switched, atMost: 0 }
        answer: |
          :partition 7001 | 7002 7003
          :wait 10s
      not-yet:
        when:
          all:
            - once: { run: GET seat:7, on: master, is: bo }
            - { run: GET seat:7, on: 7001, is: ada }
        answer: |
          :partition east
          :wait 10s
          SET seat:7 ada NX
          :connect master
          SET seat:7 bo NX
          :heal

  quorum-or-majority:
    kind: choose
    multiple: true
    topology: sentinel
    layout: { replicas: 1, sentinels: 5 }
    options:
      two-of-two: |
        :kill 7005
        :kill 7006
        :kill 7007
        :kill 7001
        :wait 20s
      two-of-three: |
        :kill 7006
        :kill 7007
        :kill 7001
        :wait 20s
      one-of-two: |
        redis-cli -p 7003 SENTINEL SET mymaster quorum 1
        redis-cli -p 7004 SENTINEL SET mymaster quorum 1
        :kill 7005
        :kill 7006
        :kill 7007
        :kill 7001
        :wait 20s
      four-of-three: |
        redis-cli -p 7003 SENTINEL SET mymaster quorum 4
        redis-cli -p 7004 SENTINEL SET mymaster quorum 4
        redis-cli -p 7005 SENTINEL SET mymaster quorum 4
        :kill 7006
        :kill 7007
        :kill 7001
        :wait 20s
      three-of-three: |
        redis-cli -p 7003 SENTINEL SET mymaster quorum 3
        redis-cli -p 7004 SENTINEL SET mymaster quorum 3
        redis-cli -p 7005 SENTINEL SET mymaster quorum 3
        :kill 7006
        :kill 7007
        :kill 7001
        :wait 20s
    checks:
      replaced: { fact: role, on: 7002, is: master }

  place-the-sentinels:
    topology: sentinel
    layout:
      replicas: 1
      sentinels: 1
      sentinelConf: sentinel failover-timeout mymaster 5000
      zones: { east: [7001, 7003], west: [7002], north: [] }
    workloads:
      without-east: &orders
        rate: 10
        durationMs: 1000
        via: sentinel
        mix: [{ send: "RPUSH orders order:{n}" }]
      without-west: *orders
    # First it revives what the learner killed, and waits out the ten seconds in which Sentinels learn of replicas.
    afterwards: |
      :heal
      :restart 7003
      :restart west
      :restart north
      :wait 12s
      :kill east
      :wait 25s
      :traffic without-east
      :restart east
      :wait 20s
      :kill west
      :wait 25s
      :traffic without-west
    checks:
      east: { metric: acknowledgedWrites, of: without-east, between: [10, 10] }
      west: { metric: acknowledgedWrites, of: without-west, between: [10, 10] }
    solution: |
      :add sentinel west
      :add sentinel north
    others:
      - |
        :kill east
        :restart east
        :add sentinel north
        :add sentinel north
        :kill north
    mistakes:
      master-dead:
        when: { before: { fact: state, on: master, is: dead } }
        answer: |
          :kill east
          :add sentinel west
          :add sentinel north
      too-few:
        when: { before: { fact: sentinelCount, is: 2 } }
        answer: |
          :add sentinel north
      half-in-one-zone:
        when: { before: { fact: sentinelCount, between: [3, 16] } }
        answer: |
          :add sentinel west
          :add sentinel west

  fence-the-old-master:
    topology: sentinel
    layout: *three-zones
    workloads:
      orders:
        rate: 20
        durationMs: 21000
        via: sentinel
        mix: [{ send: "RPUSH orders order:{n}" }]
        kept: LLEN orders
        happenings:
          - { atMs: 1000, do: ":partition master traffic:orders" }
      others:
        rate: 10
        durationMs: 1000
        via: sentinel
        mix: [{ send: "INCR visits" }]
    afterwards: |
      :heal
      :wait 20s
      :traffic orders
      :traffic others
    checks:
      bounded:
        all:
          - { metric: acknowledgedWrites, of: orders, between: [15, 1000] }
          - { metric: lostWrites, of: orders, between: [0, 100] }
      available: { metric: acknowledgedWrites, of: others, between: [10, 10] }
      every-node:
        all:
          - { setting: min-replicas-to-write, on: servers, between: [1, 1000] }
          - { setting: min-replicas-max-lag, on: servers, between: [1, 5] }
    solution: |
      CONFIG SET min-replicas-to-write 1 min-replicas-max-lag 3
      redis-cli -p 7002 CONFIG SET min-replicas-to-write 1 min-replicas-max-lag 3
      redis-cli -p 7003 CONFIG SET min-replicas-to-write 1 min-replicas-max-lag 3
    others:
      - |
        :traffic orders
        redis-cli -p 7003 CONFIG SET min-replicas-max-lag 2 min-replicas-to-write 1
        redis-cli -p 7002 CONFIG SET min-replicas-max-lag 2 min-replicas-to-write 1
        redis-cli -p 7001 CONFIG SET min-replicas-max-lag 2 min-replicas-to-write 1
    mistakes:
      too-strict:
        when: { not: { setting: min-replicas-to-write, on: servers, between: [0, 1] } }
        answer: |
          CONFIG SET min-replicas-to-write 2 min-replicas-max-lag 3
          redis-cli -p 7002 CONFIG SET min-replicas-to-write 2 min-replicas-max-lag 3
          redis-cli -p 7003 CONFIG SET min-replicas-to-write 2 min-replicas-max-lag 3
      not-everywhere:
        when:
          all:
            - not: { setting: min-replicas-to-write, on: servers, is: 0 }
            - not: { setting: min-replicas-to-write, on: servers, is: 1 }
        answer: |
          CONFIG SET min-replicas-to-write 1 min-replicas-max-lag 3
      wrong-lag:
        when: { setting: min-replicas-to-write, on: servers, is: 1 }
        answer: |
          CONFIG SET min-replicas-to-write 1
          redis-cli -p 7002 CONFIG SET min-replicas-to-write 1
          redis-cli -p 7003 CONFIG SET min-replicas-to-write 1
