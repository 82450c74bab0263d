chapter: on-call
order: 40
minutes: 12
exercises:
  drill-no-failover:
    vary:
      cause: [no-majority, no-quorum, no-candidate]
      sentinels: [5, 3, 3]
      quorum: [2, 3, 2]
      priority: [100, 100, 0]
      # One replica has missed the last orders.
      behind: [7002, 7003, 7002]
      ahead: [7003, 7002, 7003]
      earlier: [":kill 7007\n:kill 7008", PING, PING]
      fix:
        - |-
          :restart 7004
          :wait 30s
          redis-cli -p 7004 SENTINEL RESET mymaster
          :wait 3s
          redis-cli -p 7005 SENTINEL RESET mymaster
          :wait 3s
          redis-cli -p 7006 SENTINEL RESET mymaster
        - |-
          redis-cli -p 7005 SENTINEL SET mymaster quorum 2
          redis-cli -p 7006 SENTINEL SET mymaster quorum 2
          :restart 7004
          redis-cli -p 7004 SENTINEL SET mymaster quorum 2
          :wait 30s
        - |-
          redis-cli -p 7003 CONFIG SET replica-priority 100
          redis-cli -p 7002 CONFIG SET replica-priority 100
          :restart 7004
          :wait 30s
      other-fix:
        - |-
          :restart 7004
          :restart 7007
          :restart 7008
          :wait 30s
        - |-
          redis-cli -p 7005 SENTINEL FAILOVER mymaster
          :wait 5s
          :restart 7004
          :add sentinel
        - |-
          redis-cli -p 7003 CONFIG SET replica-priority 10
          :wait 30s
          :restart 7004
          :add replica
          redis-cli -p 7007 CONFIG SET replica-priority 10
    topology: sentinel
    conf: |
      save ""
      replica-priority <priority>
    layout:
      sentinels: <sentinels>
      quorum: <quorum>
      sentinelConf: sentinel failover-timeout mymaster 8000
    setup: |
      <earlier>
      :bulk 200 HSET points user:{n} {random:5000}
      :traffic start shop
      :wait 5s
      :partition 7001 | <behind>
      redis-cli -p <behind> CLIENT KILL TYPE master
      :wait 2s
      :kill 7001
      :kill 7004
      :heal
      :wait 16s
      :connect 7005
    workloads:
      shop:
        locked: true
        rate: 5
        kept: LLEN orders
        mix: [{ send: "RPUSH orders order:{n}" }]
    # The first wait lets the last change settle. The second is enough for Sentinel's default of 30 seconds.
    afterwards: |
      :wait 15s
      :kill master
      :kill 7005
      :wait 45s
    checks:
      back: &back
        before: &healthy
          all:
            - { metric: errors, of: shop, lastMs: 1000, between: [0, 0] }
            - { metric: timeouts, of: shop, lastMs: 1000, between: [0, 0] }
            - { metric: acknowledgedWrites, of: shop, lastMs: 1000, between: [1, 100] }
      intact:
        all:
          - before: { run: HLEN points, is: 200 }
          - before: { metric: lostWrites, of: shop, between: [0, 0] }
          - not: &lost { metric: lostWrites, of: shop, between: [1, 1000000] }
          - not: { run: HLEN points, between: [0, 199] }
          - not: { event: [rpush, lpush], key: orders, by: learner }
      healthy: *healthy
      # With any one of them gone, each of the others still reaches its quorum and a majority.
      spare: &spare
        before:
          any:
            # This one decides nothing. It is the one shown, so a failure does not name the bad setting while the shop is down.
            - all:
                - *healthy
                - &three
                  all:
                    - { fact: sentinelCount, between: [3, 16] }
                    - { fact: quorum, on: sentinels, is: 2 }
                    - { fact: knownNodes, on: sentinels, between: [1, 3] }
            - *three
            - all:
                - { fact: sentinelCount, between: [4, 16] }
                - { fact: quorum, on: sentinels, between: [2, 3] }
                - { fact: knownNodes, on: sentinels, between: [1, 5] }
            - all:
                - { fact: sentinelCount, between: [5, 16] }
                - { fact: quorum, on: sentinels, between: [2, 4] }
                - { fact: knownNodes, on: sentinels, between: [1, 7] }
            - all:
                - { fact: sentinelCount, between: [6, 16] }
                - { fact: quorum, on: sentinels, between: [2, 5] }
      cause: { answer: <cause> }
    solution: |
      <fix>
      :answer <cause>
    others:
      - |
        <other-fix>
        :answer <cause>
    mistakes:
      wiped:
        when:
          all:
            - { fact: replicaCount, between: [1, 16] }
            - { run: EXISTS points, on: replicas, is: 0 }
        answer: ":restart 7001"
      lost-orders:
        when: { any: [*lost, { before: *lost }] }
        answer: |
          redis-cli -p <behind> CONFIG SET replica-priority 1
          :wait 2s
          SENTINEL FAILOVER mymaster
          :wait 5s
      lone-judge:
        when:
          before:
            all:
              - { fact: quorum, on: sentinels, between: [1, 1000] }
              - not: { fact: quorum, on: sentinels, between: [2, 1000] }
        answer: SENTINEL SET mymaster quorum 1
      forgot-replicas:
        when: { all: [{ not: *back }, { fact: replicas, on: 7006, is: 0 }] }
        answer: redis-cli -p 7006 SENTINEL RESET mymaster
      unannounced:
        when:
          all:
            - not: *back
            - before: { fact: writableCount, between: [1, 16] }
            - { did: failover }
            - not: { nodeEvent: replica-chosen }
        answer: redis-cli -p <ahead> REPLICAOF NO ONE
      stray-sentinel:
        when:
          all:
            - *back
            - not: *healthy
            - { fact: knownNodes, on: sentinels, between: [1, 1000] }
            - not: { fact: knownNodes, on: sentinels, between: [2, 1000] }
        answer: |
          :add sentinel
          redis-cli -p <ahead> CONFIG SET replica-priority 100
          :wait 2s
          SENTINEL FAILOVER mymaster
          :wait 5s
      only-once:
        when: { all: [*back, { any: [{ not: *healthy }, { not: *spare }] }] }
        answer: |
          redis-cli -p <ahead> CONFIG SET replica-priority 100
          :wait 2s
          SENTINEL FAILOVER mymaster
          :wait 5s
