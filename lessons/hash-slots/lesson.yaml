chapter: cluster
order: 10
minutes: 12
glossary:
  - term: { en: sharding, ko: 샤딩 }
    meaning:
      en: Dividing the keys among several servers. In a cluster, a master and its replicas make one shard.
      ko: 키를 여러 서버에 나누어 저장하는 것입니다. 클러스터에서는 마스터 하나와 그 레플리카들이 샤드 하나를 이룹니다.
  - term: { en: consistent hashing, ko: 일관된 해싱 (consistent hashing) }
    meaning:
      en: Placing servers and keys on a ring, so that few keys move when a server comes or goes. Redis Cluster does not use it.
      ko: 서버와 키를 링 위에 놓아 서버가 늘거나 줄어도 적은 수의 키만 옮겨지게 하는 방법입니다. Redis Cluster는 이 방법을 쓰지 않습니다.
  - term: { en: hash slot, ko: 해시 슬롯 }
    meaning:
      en: One of the 16,384 groups that a cluster sorts keys into by name. Each belongs to one master.
      ko: 클러스터가 키를 이름에 따라 나누는 16,384개의 묶음 중 하나입니다. 슬롯마다 담당 마스터가 하나 있습니다.
exercises:
  which-changes:
    kind: choose
    multiple: true
    topology: replicated
    layout: { replicas: 0, spares: 4 }
    instances: 1
    right: [ring-shrink, ring-grow]

  cover-the-gap:
    topology: cluster
    layout: { masters: 0, spares: 3 }
    setup: |
      redis-cli -p 7001 CLUSTER ADDSLOTSRANGE 0 5500
      redis-cli -p 7002 CLUSTER ADDSLOTSRANGE 5501 10000
      redis-cli -p 7003 CLUSTER ADDSLOTSRANGE 11001 16383
      CLUSTER MEET 127.0.0.1 7002
      CLUSTER MEET 127.0.0.1 7003
      :wait 5s
    afterwards: ":wait 8s"
    checks:
      covered:
        all:
          - { fact: coveredSlots, is: 16384 }
          - { fact: clusterState, on: all, is: ok }
      even: { fact: slotSpread, between: [0, 200] }
    solution: |
      CLUSTER NODES
      redis-cli -p 7002 CLUSTER ADDSLOTSRANGE 10001 11000
    others:
      - |
        :wait 7s
        redis-cli -p 7003 CLUSTER ADDSLOTSRANGE 10923 11000
        redis-cli -p 7002
        CLUSTER ADDSLOTSRANGE 10001 10922
    mistakes:
      gap-left:
        when: { fact: coveredSlots, between: [15385, 16383] }
        answer: |
          redis-cli -p 7002 CLUSTER ADDSLOTSRANGE 10001 10999
      wrong-node:
        when: { fact: coveredSlots, is: 16384 }
        answer: |
          CLUSTER ADDSLOTSRANGE 10001 11000

  what-moved:
    kind: choose
    panel: slots
    topology: cluster
    layout: { replicas: 0, spares: 1 }
    setup: |
      :bulk 1000 SET user:{n} cached
      redis-cli --cluster add-node 127.0.0.1:7004 127.0.0.1:7001
      :wait 6s
    right: [owners]

  slot-of:
    kind: code
    topology: cluster
    layout: { masters: 1, replicas: 0 }
    instances: 1
