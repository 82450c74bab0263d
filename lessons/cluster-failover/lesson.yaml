chapter: cluster
order: 50
minutes: 12
glossary:
  - term: { en: node timeout, ko: 노드 타임아웃 }
    meaning:
      en: How long a cluster node waits for another's answer before it suspects it. The default is 15 seconds.
      ko: 클러스터 노드가 다른 노드의 응답을 기다리다가 장애를 의심하기까지의 시간입니다. 기본값은 15초입니다.
  - term: { en: full coverage, ko: 전체 커버리지 (full coverage) }
    meaning:
      en: Every slot having a working master. By default a cluster serves no key without it.
      ko: 모든 슬롯에 동작하는 마스터가 있는 상태입니다. 기본 설정에서는 이 상태가 아니면 클러스터가 어떤 키도 처리하지 않습니다.
exercises:
  takeover-steps:
    kind: order
    topology: cluster
    setup: |
      :bulk 300 SET user:{n} cached
      :wait 1s
      :connect 7002
    right: [suspect, agree, ask, vote, claim]

  cut-off-master:
    kind: predict
    topology: cluster
    followRedirects: true
    lines: |
      SET points:{7} 100
      :wait 1s
      :partition 7001 client1
      INCRBY points:{7} 20
      :wait 15s
      INCRBY points:{7} 3
      :heal
      :wait 10s
      GET points:{7}

  serve-the-rest:
    topology: cluster
    setup: |
      :bulk 300 SET user:{n} cached
      :wait 1s
      :connect 7002
      :kill 7001
      :kill 7004
      :wait 12s
    afterwards: |
      redis-cli -p 7002 SAVE
      redis-cli -p 7003 SAVE
      :restart 7005
      :restart 7006
      :restart 7002
      :restart 7003
      :wait 12s
    checks:
      serving: { fact: clusterState, on: all, is: ok }
      left-alone:
        all:
          - { fact: state, on: 7001, is: dead }
          - { fact: state, on: 7004, is: dead }
          - { fact: coveredSlots, is: 10923 }
          - { run: EXISTS user:1, is: 1 }
          - { run: EXISTS user:4, is: 1 }
    solution: |
      redis-cli --cluster call 127.0.0.1:7002 CONFIG SET cluster-require-full-coverage no
      redis-cli --cluster call 127.0.0.1:7002 CONFIG REWRITE
    others:
      - |
        CONFIG SET cluster-require-full-coverage no
        CONFIG REWRITE
        redis-cli -p 7003 CONFIG SET cluster-require-full-coverage no
        redis-cli -p 7003 CONFIG REWRITE
        redis-cli -p 7005 CONFIG SET cluster-require-full-coverage no
        redis-cli -p 7005 CONFIG REWRITE
        :conf 7006 "port 7006\ncluster-enabled yes\ncluster-node-timeout 5000\ncluster-require-full-coverage no"
    mistakes:
      revived:
        when:
          not: { all: [{ fact: state, on: 7001, is: dead }, { fact: state, on: 7004, is: dead }] }
        answer: |
          :restart 7001
      emptied:
        when: { any: [{ run: EXISTS user:1, is: 0 }, { run: EXISTS user:4, is: 0 }] }
        answer: |
          redis-cli --cluster call 127.0.0.1:7002 CONFIG SET cluster-require-full-coverage no
          redis-cli --cluster call 127.0.0.1:7002 CONFIG REWRITE
          :restart 7002
      not-in-file:
        when: { before: { setting: cluster-require-full-coverage, on: all, is: "no" } }
        answer: |
          redis-cli --cluster call 127.0.0.1:7002 CONFIG SET cluster-require-full-coverage no
          redis-cli -p 7006 CONFIG REWRITE
      some-nodes:
        when:
          before: { not: { setting: cluster-require-full-coverage, on: all, is: "yes" } }
        answer: |
          CONFIG SET cluster-require-full-coverage no

  place-replicas:
    topology: cluster
    layout:
      # As `conf`, this would open an editor that the task does not need.
      nodeConf:
        7001: &stay cluster-allow-replica-migration no
        7002: *stay
        7003: *stay
        7004: *stay
        7005: *stay
        7006: *stay
      zones: { east: [7001, 7004], west: [7002, 7006], north: [7003, 7005] }
    setup: |
      :bulk 300 SET user:{n} cached
      :wait 1s
    afterwards: |
      :kill east
      :wait 15s
    checks:
      apart:
        before:
          not:
            any:
              - { fact: follows, on: 7004, is: 7001 }
              - { fact: follows, on: 7001, is: 7004 }
              - { fact: follows, on: 7006, is: 7002 }
              - { fact: follows, on: 7002, is: 7006 }
              - { fact: follows, on: 7005, is: 7003 }
              - { fact: follows, on: 7003, is: 7005 }
      copied:
        before:
          all:
            - { fact: replicas, on: masters, between: [1, 16] }
            - { fact: link, on: replicas, is: up }
      survives:
        all:
          - { fact: coveredSlots, is: 16384 }
          - { fact: clusterState, on: all, is: ok }
          - { run: DBSIZE, between: [300, 100000] }
    solution: |
      redis-cli -p 7004 CLUSTER REPLICATE $(redis-cli -p 7002 cluster myid)
      redis-cli -p 7005 CLUSTER REPLICATE $(redis-cli -p 7001 cluster myid)
      :wait 10s
    others:
      - |
        redis-cli -p 7006 CLUSTER REPLICATE $(redis-cli -p 7001 cluster myid)
        :wait 13s
        redis-cli -p 7004 CLUSTER REPLICATE $(redis-cli -p 7003 cluster myid)
        :wait 8s
    mistakes:
      not-synced:
        when: { before: { not: { fact: link, on: replicas, is: up } } }
        answer: |
          redis-cli -p 7004 CLUSTER REPLICATE $(redis-cli -p 7002 cluster myid)
          redis-cli -p 7005 CLUSTER REPLICATE $(redis-cli -p 7001 cluster myid)
      no-replica:
        when: { before: { not: { fact: replicas, on: masters, between: [1, 16] } } }
        answer: |
          redis-cli -p 7004 CLUSTER REPLICATE $(redis-cli -p 7002 cluster myid)
          :wait 10s

  which-topology:
    kind: choose
    multiple: true
    right: [small-cache, big-sessions, one-ranking]
