chapter: operations
order: 90
minutes: 9
glossary:
  - term: { en: connection pool, ko: 커넥션 풀 }
    meaning:
      en: A set of open connections that requests borrow and return, instead of each opening its own.
      ko: 요청마다 연결을 새로 열지 않고 빌려 쓰고 반납하도록 미리 열어 둔 연결의 모음입니다.
  - term: { en: connection leak, ko: 커넥션 누수 }
    meaning:
      en: A bug that leaves connections open and forgotten, until the server accepts no more.
      ko: 연결을 닫거나 반납하지 않아, 서버가 더는 연결을 받지 못할 때까지 쌓이는 버그입니다.
exercises:
  get-back-in:
    setup: &leaking |
      CONFIG SET maxclients 100
      ACL SETUSER shop on nopass ~* +@all
      ACL SETUSER search on nopass ~* +@all
      ACL SETUSER billing on nopass ~* +@all
      :traffic start shop
      :traffic start search
      :wait 15s
    workloads: &services
      shop:
        locked: true
        rate: 50
        auth: shop x
        mix: [{ send: "SET cart:{random:100} x" }]
        happenings:
          - { atMs: 0, do: BLPOP payments 0, client: payment-worker, auth: billing x }
          - { atMs: 0, everyMs: 3000, do: GET rates, client: billing, auth: billing x }
      search:
        locked: true
        rate: 100
        leakEvery: 10
        auth: search x
        mix: [{ send: "GET query:{key}" }]
    checks:
      room: { once: { info: connected_clients, between: [0, 50] } }
      inside: { saw: { client: 2, is: PONG } }
      worker: &worker { info: blocked_clients, between: [1, 100] }
    solution: |
      CLIENT LIST
      CLIENT KILL USER search
      :client 2
      PING
      PING
    others:
      - |
        CONFIG SET timeout 3
        :wait 1s
        :client 2
        :connect 6379
        PING
    mistakes:
      killed-everyone:
        when: { not: *worker }
        answer: |
          CLIENT KILL TYPE normal
      only-raised:
        when:
          all:
            - { setting: maxclients, between: [101, 1000000] }
            - { always: { info: connected_clients, between: [51, 1000000] } }
        answer: |
          CONFIG SET maxclients 200
          :client 2
          PING

  outlast-the-leak:
    setup: *leaking
    workloads: *services
    afterwards: ":wait 40s"
    checks:
      served: &served { metric: errors, of: search, lastMs: 30000, between: [0, 0] }
      limit: &limit { setting: maxclients, is: 100 }
      patient: &patient { not: { setting: timeout, between: [1, 2] } }
    solution: |
      CONFIG SET timeout 5
    others:
      - |
        CLIENT KILL USER search
        CONFIG SET timeout 8
    mistakes:
      raised:
        when: { not: *limit }
        answer: |
          CONFIG SET maxclients 1000
      too-short:
        when: { not: *patient }
        answer: |
          CONFIG SET timeout 1
      too-long:
        when: { setting: timeout, between: [9, 100000000] }
        answer: |
          CONFIG SET timeout 300
      once-only:
        when:
          all:
            - { setting: timeout, is: 0 }
            - { once: { info: connected_clients, between: [0, 50] } }
        answer: |
          CLIENT KILL USER search

  size-the-pool:
    kind: choose
    # A pool is the smallest if it is fast and the one before it is not.
    options:
      pool-2: |
        :traffic rate=10000 for=500ms connections=1 GET item:{key}
        :traffic rate=10000 for=500ms connections=2 GET item:{key}
      pool-10: |
        :traffic rate=10000 for=500ms connections=2 GET item:{key}
        :traffic rate=10000 for=500ms connections=10 GET item:{key}
      pool-100: |
        :traffic rate=10000 for=500ms connections=10 GET item:{key}
        :traffic rate=10000 for=500ms connections=100 GET item:{key}
      pool-1000: |
        :traffic rate=10000 for=500ms connections=100 GET item:{key}
        :traffic rate=10000 for=500ms connections=1000 GET item:{key}
    checks:
      smaller-is-slow: { once: { metric: p99Ms, of: custom, between: [1, 100000] } }
      fast: { metric: p99Ms, of: custom, between: [0, 1] }
