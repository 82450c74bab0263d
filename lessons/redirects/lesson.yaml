chapter: cluster
order: 20
minutes: 11
glossary:
  - term: { en: redirect, ko: 리다이렉트 }
    meaning:
      en: A MOVED or ASK error, by which a cluster node declines a command and names the node to send it to.
      ko: 클러스터 노드가 명령을 실행하지 않고 어느 노드로 보내야 하는지 알려 주는 MOVED 또는 ASK 오류입니다.
  - term: { en: cluster bus, ko: 클러스터 버스 }
    meaning:
      en: The connections among a cluster's nodes, by default on each node's port plus 10,000.
      ko: 클러스터 노드끼리 통신하는 연결입니다. 기본적으로 각 노드의 포트에 10,000을 더한 포트를 씁니다.
  - term: { en: gossip, ko: 가십 (gossip) }
    meaning:
      en: What a node says about other nodes in its heartbeats, which spreads news without a coordinator.
      ko: 노드가 하트비트에 다른 노드의 소식을 실어 보내는 방식입니다. 중앙 조정자 없이 정보가 퍼집니다.
exercises:
  sell-three:
    topology: cluster
    layout: { replicas: 0 }
    setup: ":bulk 5 SET stock:{n} 10"
    checks:
      first: { run: GET stock:1, is: 9 }
      second: { run: GET stock:2, is: 9 }
      third: { run: GET stock:3, is: 9 }
    solution: |
      redis-cli -p 7001
      DECR stock:1
      DECR stock:2
      redis-cli -p 7003
      DECR stock:2
      DECR stock:3
      redis-cli -p 7002
      DECR stock:3
    others:
      - |
        redis-cli -c -p 7002
        DECRBY stock:3 1
        DECRBY stock:2 1
        DECRBY stock:1 1
    mistakes:
      sold-twice:
        when:
          any:
            - { run: GET stock:1, between: [-1000, 8] }
            - { run: GET stock:2, between: [-1000, 8] }
            - { run: GET stock:3, between: [-1000, 8] }
        answer: |
          DECR stock:1
          DECR stock:2
          redis-cli -p 7003 DECR stock:2
          DECR stock:1
      not-forwarded:
        when:
          any:
            - all: [{ saw: { keys: [stock:1], writes: true, error: MOVED } }, { run: GET stock:1, is: 10 }]
            - all: [{ saw: { keys: [stock:2], writes: true, error: MOVED } }, { run: GET stock:2, is: 10 }]
            - all: [{ saw: { keys: [stock:3], writes: true, error: MOVED } }, { run: GET stock:3, is: 10 }]
        answer: |
          DECR stock:1
          DECR stock:2
          DECR stock:3

  end-the-promotions:
    topology: cluster
    layout: { replicas: 0 }
    setup: |
      :bulk 300 SET product:{n} {random:9000}
      :bulk 1 SET promo:spring 10
      :bulk 1 SET promo:summer 15
      :bulk 1 SET promo:vip 20
      :bulk 1 SET promo:new 5
    workloads:
      plain:
        rate: 300
        durationMs: 2000
        via: 7001
        keys: { count: 300 }
        mix: [{ send: "GET product:{key}" }]
      cluster:
        rate: 300
        durationMs: 2000
        via: cluster
        keys: { count: 300 }
        mix: [{ send: "GET product:{key}" }]
    checks:
      gone: { run: KEYS promo:*, is: [] }
      kept: { run: DBSIZE, between: [300, 100000] }
    solution: |
      redis-cli --cluster call 127.0.0.1:7001 KEYS promo:*
      redis-cli -c -p 7001
      DEL promo:spring
      DEL promo:vip
      DEL promo:summer
      DEL promo:new
    others:
      - |
        redis-cli -p 7001 --scan --pattern promo:*
        redis-cli -p 7001 UNLINK promo:spring
        redis-cli -p 7002 --scan --pattern promo:*
        redis-cli -p 7002 UNLINK promo:vip
        redis-cli -p 7003 --scan --pattern promo:*
        redis-cli -p 7003 UNLINK promo:summer
        redis-cli -p 7003 UNLINK promo:new
    mistakes:
      too-much:
        when: { run: DBSIZE, between: [0, 299] }
        answer: |
          redis-cli --cluster call 127.0.0.1:7001 FLUSHALL
      several-slots:
        when:
          all:
            - { saw: { error: CROSSSLOT } }
            - { run: EXISTS promo:summer, is: 1 }
            - { run: EXISTS promo:new, is: 1 }
        answer: |
          redis-cli -p 7003
          DEL promo:summer promo:new
      one-node:
        when: { run: DBSIZE, between: [301, 303] }
        answer: |
          redis-cli -c -p 7001
          KEYS promo:*
          DEL promo:spring

  read-a-replica:
    topology: cluster
    setup: |
      :bulk 1 SET price:42 5000
      :bulk 1 SET price:7 1200
      :wait 1s
    checks:
      from-replica: { saw: { keys: [price:7], on: 7005, writes: false, matches: "1200", secret: true } }
      still-replica: { fact: role, on: 7005, is: replica }
    solution: |
      CLUSTER KEYSLOT price:7
      CLUSTER SLOTS
      redis-cli -p 7005
      READONLY
      GET price:7
    others:
      - |
        :client 2
        :connect 7005
        READONLY
        MGET price:7
    mistakes:
      no-readonly:
        when: { saw: { keys: [price:7], on: 7005, error: MOVED } }
        answer: |
          redis-cli -p 7005 READONLY
          redis-cli -p 7005
          GET price:7
      from-master:
        when: { saw: { keys: [price:7], on: 7002, is: 1200 } }
        answer: |
          redis-cli -c -p 7005
          GET price:7
      other-shard:
        when:
          any:
            - { saw: { keys: [price:7], on: 7004, error: MOVED } }
            - { saw: { keys: [price:7], on: 7006, error: MOVED } }
        answer: |
          redis-cli -p 7004
          READONLY
          GET price:7

  second-replica:
    topology: cluster
    layout: { spares: 1 }
    setup: ":bulk 300 SET product:{n} {random:9000}"
    afterwards: ":wait 12s"
    checks:
      known: { fact: knownNodes, on: all, is: 7 }
      copying:
        all:
          - { fact: follows, on: 7007, is: 7002 }
          - { fact: link, on: 7007, is: up }
          - { fact: replicas, on: 7002, between: [2, 16] }
    solution: |
      CLUSTER MEET 127.0.0.1 7007
      :wait 5s
      redis-cli -p 7007 CLUSTER REPLICATE $(redis-cli -p 7002 cluster myid)
    others:
      - |
        redis-cli --cluster add-node 127.0.0.1:7007 127.0.0.1:7003 --cluster-slave --cluster-master-id $(redis-cli -p 7002 cluster myid)
    mistakes:
      wrong-node:
        when: { fact: follows, on: 7007, matches: "700[13]" }
        answer: |
          CLUSTER MEET 127.0.0.1 7007
          :wait 5s
          redis-cli -p 7007 CLUSTER REPLICATE $(redis-cli -p 7001 cluster myid)
      only-replica:
        when: { all: [{ fact: follows, on: 7007, is: 7002 }, { not: { fact: follows, on: 7005, is: 7002 } }] }
        answer: |
          CLUSTER MEET 127.0.0.1 7007
          :wait 5s
          redis-cli -p 7007 CLUSTER REPLICATE $(redis-cli -p 7002 cluster myid)
          :kill 7005
      still-a-master:
        when:
          all:
            - { fact: knownNodes, on: 7007, is: 7 }
            - { fact: role, on: 7007, is: master }
        answer: |
          CLUSTER MEET 127.0.0.1 7007
          :wait 5s
          redis-cli -p 7007 REPLICAOF 127.0.0.1 7002
