chapter: cluster
order: 40
minutes: 12
glossary:
  - term: { en: resharding, ko: 리샤딩 }
    meaning:
      en: Moving slots, with their keys, from one master to another while the cluster serves.
      ko: 클러스터가 서비스를 계속하는 동안 슬롯을 그 안의 키와 함께 다른 마스터로 옮기는 일입니다.
  - term: { en: open slot, ko: 열린 슬롯 (open slot) }
    meaning:
      en: A slot that is marked as migrating or importing, so that its keys may be on either of two nodes.
      ko: migrating 또는 importing 상태로 표시되어, 키가 두 노드 중 어느 쪽에든 있을 수 있는 슬롯입니다.
exercises:
  in-mid-move:
    kind: choose
    multiple: true
    panel: slots
    topology: cluster
    layout: &masters { replicas: 0 }
    setup: |
      MSET name:{7} Ada points:{7} 120
      redis-cli -p 7002 CLUSTER SETSLOT 1716 IMPORTING $(redis-cli -p 7001 cluster myid)
      CLUSTER SETSLOT 1716 MIGRATING $(redis-cli -p 7002 cluster myid)
      MIGRATE 127.0.0.1 7002 name:{7} 0 5000
    options:
      new-key: SET email:{7} ada@example.com
      old-key: INCR points:{7}
      both-keys: MGET name:{7} points:{7}
      ask-twice: |
        redis-cli -p 7002
        ASKING
        GET name:{7}
        GET name:{7}
      ask-new: |
        redis-cli -p 7002
        ASKING
        SET email:{7} ada@example.com
    checks:
      served: { not: { saw: { error: "" } } }

  move-a-slot:
    panel: slots
    topology: cluster
    layout: *masters
    setup: |
      MSET name:{7} Ada points:{7} 120
      :bulk 200 RPUSH history:{7} {random:500}
    afterwards: ":wait 4s"
    checks:
      moved:
        all:
          - { fact: port, on: slot 1716, is: 7002 }
          - { fact: slotsAgreed, is: true }
      intact:
        all:
          - { run: "LLEN history:{7}", is: 200 }
          - { run: "MGET name:{7} points:{7}", is: [Ada, 120] }
      closed: { fact: openSlots, is: [] }
    solution: |
      redis-cli -p 7002 CLUSTER SETSLOT 1716 IMPORTING $(redis-cli -p 7001 cluster myid)
      redis-cli -p 7001 CLUSTER SETSLOT 1716 MIGRATING $(redis-cli -p 7002 cluster myid)
      redis-cli -p 7001 CLUSTER GETKEYSINSLOT 1716 100
      redis-cli -p 7001 MIGRATE 127.0.0.1 7002 "" 0 5000 KEYS name:{7} points:{7} history:{7}
      redis-cli -p 7002 CLUSTER SETSLOT 1716 NODE $(redis-cli -p 7002 cluster myid)
      redis-cli -p 7001 CLUSTER SETSLOT 1716 NODE $(redis-cli -p 7002 cluster myid)
    others:
      - |
        redis-cli -p 7002 CLUSTER SETSLOT 1716 IMPORTING $(redis-cli -p 7001 cluster myid)
        CLUSTER SETSLOT 1716 MIGRATING $(redis-cli -p 7002 cluster myid)
        MIGRATE 127.0.0.1 7002 history:{7} 0 1000
        MIGRATE 127.0.0.1 7002 name:{7} 0 1000
        redis-cli --cluster fix 127.0.0.1:7001
    mistakes:
      left-behind:
        when:
          all:
            - { fact: port, on: slot 1716, is: 7002 }
            - { run: "EXISTS name:{7} points:{7} history:{7}", on: 7002, between: [0, 2] }
        answer: |
          redis-cli -p 7002 CLUSTER SETSLOT 1716 IMPORTING $(redis-cli -p 7001 cluster myid)
          CLUSTER SETSLOT 1716 MIGRATING $(redis-cli -p 7002 cluster myid)
          MIGRATE 127.0.0.1 7002 "" 0 5000 KEYS name:{7} points:{7}
          redis-cli -p 7002 CLUSTER SETSLOT 1716 NODE $(redis-cli -p 7002 cluster myid)
      left-open:
        when:
          all:
            - { fact: openSlots, includes: [1716] }
            - { run: "EXISTS name:{7} points:{7} history:{7}", on: 7002, is: 3 }
        answer: |
          redis-cli -p 7002 CLUSTER SETSLOT 1716 IMPORTING $(redis-cli -p 7001 cluster myid)
          CLUSTER SETSLOT 1716 MIGRATING $(redis-cli -p 7002 cluster myid)
          MIGRATE 127.0.0.1 7002 "" 0 5000 KEYS name:{7} points:{7} history:{7}

  grow:
    topology: cluster
    layout: &spare { replicas: 0, spares: 1 }
    setup: |
      :bulk 500 SET product:{n} {random:9000}
      :wait 5s
      :traffic start shop
      :wait 1s
    workloads:
      shop:
        locked: true
        rate: 50
        keys: { count: 500 }
        mix: [{ send: "GET product:{key}" }]
    afterwards: ":wait 4s"
    checks:
      serving:
        all:
          - { fact: slots, on: 7004, between: [200, 4500] }
          - { fact: knownNodes, on: 7004, between: [4, 16] }
          - { fact: slotsAgreed, is: true }
          - { fact: openSlots, is: [] }
      unnoticed: &unnoticed
        all:
          - { metric: errors, of: shop, between: [0, 0] }
          - { metric: timeouts, of: shop, between: [0, 0] }
          - { run: DBSIZE, between: [500, 100000] }
    solution: |
      redis-cli --cluster add-node 127.0.0.1:7004 127.0.0.1:7001
      :wait 8s
      redis-cli --cluster reshard 127.0.0.1:7001 --cluster-from all --cluster-to $(redis-cli -p 7004 cluster myid) --cluster-slots 210 --cluster-yes
    others:
      - |
        CLUSTER MEET 127.0.0.1 7004
        :wait 8s
        redis-cli --cluster reshard 127.0.0.1:7002
        200
        $(redis-cli -p 7004 cluster myid)
        $(redis-cli -p 7003 cluster myid)
        done
        yes
    mistakes:
      left-open:
        when: { not: { fact: openSlots, is: [] } }
        answer: |
          redis-cli --cluster add-node 127.0.0.1:7004 127.0.0.1:7001
          :wait 3s
          redis-cli --cluster reshard 127.0.0.1:7001 --cluster-from all --cluster-to $(redis-cli -p 7004 cluster myid) --cluster-slots 210 --cluster-yes
      noticed:
        when: { not: *unnoticed }
        answer: |
          redis-cli --cluster add-node 127.0.0.1:7004 127.0.0.1:7001
          :wait 8s
          redis-cli -p 7004 CLUSTER SETSLOT 0 IMPORTING $(redis-cli -p 7001 cluster myid)
          redis-cli -p 7004 CLUSTER SETSLOT 0 NODE $(redis-cli -p 7004 cluster myid)
      too-few:
        when:
          all:
            - { fact: knownNodes, on: 7004, between: [4, 16] }
            - { fact: slots, on: 7004, between: [0, 199] }
        answer: |
          redis-cli --cluster add-node 127.0.0.1:7004 127.0.0.1:7001
          :wait 8s
          redis-cli --cluster rebalance 127.0.0.1:7001

  shrink:
    topology: cluster
    layout: *spare
    setup: |
      :bulk 500 SET product:{n} {random:9000}
      CLUSTER MEET 127.0.0.1 7004
      :wait 8s
      redis-cli --cluster reshard 127.0.0.1:7001 --cluster-from $(redis-cli -p 7001 cluster myid) --cluster-to $(redis-cli -p 7004 cluster myid) --cluster-slots 100 --cluster-yes
      :traffic start shop
      :wait 1s
    workloads:
      shop:
        locked: true
        rate: 50
        keys: { count: 50, pattern: sequential }
        mix: [{ send: "GET product:{key}" }]
    afterwards: ":wait 4s"
    checks:
      gone:
        all:
          - { fact: knownNodes, on: masters, is: 3 }
          - { fact: coveredSlots, is: 16384 }
      unnoticed: *unnoticed
    solution: |
      redis-cli --cluster reshard 127.0.0.1:7001 --cluster-from $(redis-cli -p 7004 cluster myid) --cluster-to $(redis-cli -p 7001 cluster myid) --cluster-slots 100 --cluster-yes
      :wait 2s
      redis-cli --cluster del-node 127.0.0.1:7001 $(redis-cli -p 7004 cluster myid)
    others:
      - |
        redis-cli --cluster rebalance 127.0.0.1:7001 --cluster-weight $(redis-cli -p 7004 cluster myid)=0
        :wait 2s
        CLUSTER FORGET $(redis-cli -p 7004 cluster myid)
        :kill 7004
    mistakes:
      not-emptied:
        when:
          any:
            - { fact: coveredSlots, between: [0, 16383] }
            - { run: DBSIZE, between: [0, 499] }
            - all: [{ fact: slots, on: 7004, between: [1, 16384] }, { fact: knownNodes, on: 7001, is: 3 }]
        answer: |
          :kill 7004
      still-a-member:
        when:
          all:
            - { not: { fact: slots, on: 7004, between: [1, 16384] } }
            - { not: { fact: knownNodes, on: masters, is: 3 } }
        answer: |
          redis-cli --cluster reshard 127.0.0.1:7001 --cluster-from $(redis-cli -p 7004 cluster myid) --cluster-to $(redis-cli -p 7001 cluster myid) --cluster-slots 100 --cluster-yes
      too-soon:
        when: { metric: errors, of: shop, between: [1, 1000000] }
        answer: |
          redis-cli --cluster reshard 127.0.0.1:7001 --cluster-from $(redis-cli -p 7004 cluster myid) --cluster-to $(redis-cli -p 7001 cluster myid) --cluster-slots 100 --cluster-yes
          redis-cli --cluster del-node 127.0.0.1:7001 $(redis-cli -p 7004 cluster myid)
