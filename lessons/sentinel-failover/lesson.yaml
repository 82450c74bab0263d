chapter: replication
order: 40
minutes: 12
glossary:
  - term: { en: Sentinel, ko: Sentinel }
    meaning:
      en: A Redis process that holds no data, watches a master with other Sentinels, and replaces it when it fails.
      ko: 데이터는 저장하지 않고, 다른 Sentinel과 함께 마스터를 감시하다가 장애가 나면 교체하는 Redis 프로세스입니다.
  - term: { en: quorum, ko: 쿼럼 (quorum) }
    meaning:
      en: How many Sentinels must find a master down before a failover may be tried.
      ko: 페일오버를 시도하려면 마스터가 죽었다고 판단해야 하는 Sentinel의 수입니다.
  - term: { en: epoch, ko: 에포크 (epoch) }
    meaning:
      en: The number of an election. Of two configurations, the one from the later epoch wins.
      ko: 선거마다 붙는 번호입니다. 두 구성이 서로 다르면 에포크가 더 큰 쪽을 따릅니다.
exercises:
  follow-the-vote:
    kind: order
    topology: sentinel
    right: [sdown, odown, elected, selected, promoted, switched]

  never-this-one:
    topology: sentinel
    layout:
      nodeConf: { 7003: replica-priority 10 }
    afterwards: |
      :restart 7003
      :wait 12s
      :kill 7001
      :wait 15s
    checks:
      replaced:
        all:
          - { fact: role, on: 7002, is: master }
          - { fact: follows, on: sentinels, is: 7002 }
          - { fact: follows, on: 7003, is: 7002 }
      never: { setting: replica-priority, on: 7003, is: 0 }
    solution: |
      :connect 7003
      CONFIG SET replica-priority 0
      CONFIG REWRITE
    others:
      - |
        :conf 7003 "port 7003\nreplicaof 127.0.0.1 7001\nreplica-priority 0"
        :restart 7003
        :wait 12s
        :kill 7001
        :wait 10s
        :restart 7001
    mistakes:
      already-promoted:
        when: { before: { fact: role, on: 7003, is: master } }
        answer: |
          :kill 7001
          :wait 10s
      not-in-file:
        when:
          all:
            - before: { setting: replica-priority, on: 7003, is: 0 }
            - not: { setting: replica-priority, on: 7003, is: 0 }
        answer: |
          redis-cli -p 7003 CONFIG SET replica-priority 0
      second-choice:
        when:
          all:
            - { fact: role, on: 7002, is: master }
            - not: { setting: replica-priority, on: 7003, is: 0 }
        answer: |
          :connect 7003
          CONFIG SET replica-priority 1000
          CONFIG REWRITE

  find-the-master:
    kind: code
    topology: sentinel
    instances: 2
