chapter: on-call
order: 50
minutes: 12
exercises:
  drill-cluster:
    vary:
      cause: [left-open, half-closed, stranded]
      # The two products on sale. The first one's slot was being moved.
      tag: [cam552, tv940, tv910]
      slot: [5, 5466, 10927]
      other-tag: [pc109, cam147, bag101]
      source: [7001, 7002, 7003]
      target: [7002, 7003, 7001]
      # In the second variant, the target already has the other product.
      moved:
        - ":bulk 5 MIGRATE 127.0.0.1 7002 price:{cam552}:{n} 0 1000"
        - |-
          :bulk 8 MIGRATE 127.0.0.1 7003 price:{tv940}:{n} 0 1000
          :bulk 8 MIGRATE 127.0.0.1 7003 stock:{tv940}:{n} 0 1000
          redis-cli -p 7003 CLUSTER SETSLOT 5466 STABLE
        - |-
          :bulk 6 MIGRATE 127.0.0.1 7001 price:{tv910}:{n} 0 1000
          redis-cli -p 7003 CLUSTER SETSLOT 10927 STABLE
          redis-cli -p 7001 CLUSTER SETSLOT 10927 STABLE
      fix:
        - |-
          :bulk 8 MIGRATE 127.0.0.1 7002 stock:{cam552}:{n} 0 1000
          MIGRATE 127.0.0.1 7002 "" 0 1000 KEYS price:{cam552}:6 price:{cam552}:7 price:{cam552}:8 orders:{cam552}
          redis-cli -p 7002 CLUSTER SETSLOT 5 NODE $(redis-cli -p 7002 cluster myid)
          redis-cli -p 7001 CLUSTER SETSLOT 5 NODE $(redis-cli -p 7002 cluster myid)
        - |-
          redis-cli --cluster fix 127.0.0.1:7001
          :wait 2s
          redis-cli --cluster reshard 127.0.0.1:7001 --cluster-from $(redis-cli -p 7003 cluster myid) --cluster-to $(redis-cli -p 7002 cluster myid) --cluster-slots 1 --cluster-yes
        - |-
          redis-cli -p 7001 CLUSTER SETSLOT 10927 IMPORTING $(redis-cli -p 7003 cluster myid)
          redis-cli -p 7003 CLUSTER SETSLOT 10927 MIGRATING $(redis-cli -p 7001 cluster myid)
          :bulk 8 MIGRATE 127.0.0.1 7001 stock:{tv910}:{n} 0 1000
          redis-cli -p 7003 MIGRATE 127.0.0.1 7001 "" 0 1000 KEYS price:{tv910}:7 price:{tv910}:8 orders:{tv910}
          redis-cli -p 7001 CLUSTER SETSLOT 10927 NODE $(redis-cli -p 7001 cluster myid)
          redis-cli -p 7003 CLUSTER SETSLOT 10927 NODE $(redis-cli -p 7001 cluster myid)
      # After --cluster fix: the master with both products, an idle one, and enough slots to reach the first product's.
      crowded: [7001, 7003, 7003]
      idle: [7003, 7001, 7002]
      slots: [6, 1, 5]
    topology: cluster
    conf: save ""
    setup: |
      :bulk 300 SET user:{n} {random:5000}
      :bulk 8 SET stock:{<tag>}:{n} {n}0
      :bulk 8 SET price:{<tag>}:{n} {n}900
      :bulk 8 SET stock:{<other-tag>}:{n} {n}0
      :bulk 8 SET price:{<other-tag>}:{n} {n}900
      :traffic start shop
      :wait 3s
      redis-cli -p <target> CLUSTER SETSLOT <slot> IMPORTING $(redis-cli -p <source> cluster myid)
      redis-cli -p <source> CLUSTER SETSLOT <slot> MIGRATING $(redis-cli -p <target> cluster myid)
      <moved>
      :wait 3s
    workloads:
      shop:
        locked: true
        rate: 50
        keys: { count: 8 }
        kept: LLEN orders:{<tag>}
        mix:
          - { weight: 30, send: "MGET stock:{<tag>}:{key} price:{<tag>}:{key}" }
          - { weight: 5, send: "RPUSH orders:{<tag>} order:{n}" }
          - { weight: 35, send: "MGET stock:{<other-tag>}:{key} price:{<other-tag>}:{key}" }
          - { weight: 30, send: "GET user:{key}", keys: { count: 300 } }
    # The first line takes the place of any traffic of the learner's own, which would even out the shares.
    afterwards: |
      :traffic start rate=1 for=1s GET user:1
      :wait 3s
      :kill <source>
      :wait 18s
    checks:
      healthy: &healthy
        all:
          - { metric: errors, of: shop, lastMs: 6000, between: [0, 0] }
          - { metric: timeouts, of: shop, lastMs: 6000, between: [0, 0] }
          - { metric: hitRatio, of: shop, lastMs: 6000, between: [1, 1] }
      intact:
        all:
          - { metric: lostWrites, of: shop, between: [0, 0] }
          - { run: DBSIZE, between: [333, 1000000] }
          # Only the first failure is shown, and the next two name the product.
          - *healthy
          - run: >-
              MGET price:{<tag>}:1 price:{<tag>}:2 price:{<tag>}:3 price:{<tag>}:4
              price:{<tag>}:5 price:{<tag>}:6 price:{<tag>}:7 price:{<tag>}:8
            is: [1900, 2900, 3900, 4900, 5900, 6900, 7900, 8900]
          - run: >-
              MGET stock:{<tag>}:1 stock:{<tag>}:2 stock:{<tag>}:3 stock:{<tag>}:4
              stock:{<tag>}:5 stock:{<tag>}:6 stock:{<tag>}:7 stock:{<tag>}:8
            is: [10, 20, 30, 40, 50, 60, 70, 80]
          - not: { event: [set, rpush, lpush], key: "orders:{<tag>}", by: learner }
      closed: &closed
        all:
          # The first alternative decides nothing. It is the one shown, so a failure does not name the slot while the shop is broken.
          - any:
              - all: [*healthy, &none-open { before: { fact: openSlots, is: [] } }]
              - *none-open
          - { fact: slotsAgreed, is: true }
      spread: &spread { metric: nodeShare, of: shop, lastMs: 6000, between: [0, 0.65] }
      covered: &covered
        before: { fact: replicas, on: masters, between: [1, 16] }
      cause: { answer: <cause> }
    solution: |
      <fix>
      :answer <cause>
    others:
      - |
        redis-cli -p <target> CLUSTER SETSLOT <slot> IMPORTING $(redis-cli -p <source> cluster myid)
        redis-cli --cluster fix 127.0.0.1:7001
        :wait 2s
        redis-cli --cluster reshard 127.0.0.1:7001 --cluster-from $(redis-cli -p <crowded> cluster myid) --cluster-to $(redis-cli -p <idle> cluster myid) --cluster-slots <slots> --cluster-yes
        :answer <cause>
    mistakes:
      lost-keys:
        when:
          any:
            - { run: DBSIZE, between: [0, 332] }
            - { metric: lostWrites, of: shop, between: [1, 1000000] }
        answer: |
          redis-cli -p <target> CLUSTER SETSLOT <slot> IMPORTING $(redis-cli -p <source> cluster myid)
          redis-cli -p <target> CLUSTER SETSLOT <slot> NODE $(redis-cli -p <target> cluster myid)
      unprotected:
        when: { not: *covered }
        answer: ":kill 7004"
      out-of-reach:
        when:
          all:
            - *closed
            - { metric: hitRatio, of: shop, lastMs: 6000, between: [0, 0.999] }
            - { saw: { is: OK } }
        answer: |
          redis-cli -p <source> CLUSTER SETSLOT <slot> STABLE
          redis-cli -p <target> CLUSTER SETSLOT <slot> STABLE
      still-hot:
        when: { all: [*closed, *healthy, { not: *spread }] }
        answer: |
          redis-cli -p <target> CLUSTER SETSLOT <slot> IMPORTING $(redis-cli -p <source> cluster myid)
          redis-cli --cluster fix 127.0.0.1:7001
          :wait 2s
          redis-cli --cluster rebalance 127.0.0.1:7001
