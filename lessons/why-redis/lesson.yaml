minutes: 9
exercises:
  share-a-login:
    clients: 2
    checks:
      opened:
        all:
          - { event: set, key: session:ada, by: 1 }
          - once: { run: TTL session:ada, between: [3540, 3600] }
      recognised: { saw: { keys: session:ada, client: 2, is: user:7 } }
      closed:
        all:
          - { event: del, key: session:ada, by: 2 }
          - { run: EXISTS session:ada, is: 0 }
    solution: |
      SET session:ada user:7 EX 3600
      :client 2
      GET session:ada
      DEL session:ada
    others:
      - |
        SETEX session:ada 3600 user:7
        :client 2
        GETDEL session:ada
        :client 1
        GET session:ada
    mistakes:
      no-ttl:
        when: { run: TTL session:ada, is: -1 }
        answer: |
          SET session:ada user:7
      one-instance:
        when: { event: del, key: session:ada, by: 1 }
        answer: |
          SET session:ada user:7 EX 3600
          GET session:ada
          DEL session:ada

  worth-the-trip:
    kind: choose
    multiple: true
    right: [quota, cart]

  rank-on-the-server:
    setup: |
      :bulk 20000 ZADD season {random:9000} player:{n}
      ZADD season 4100 player:777
    checks:
      points: { run: ZSCORE season player:777, is: 4350 }
      place:
        all:
          - { run: ZSCORE season player:777, is: 4350 }
          - any:
              - saw: { keys: season, sameAs: ZREVRANK season player:777 }
              - saw: { keys: season, sameAs: ZREVRANK season player:777 WITHSCORE }
      others-kept: { run: ZCARD season, is: 20000 }
    solution: |
      ZINCRBY season 250 player:777
      ZREVRANK season player:777
    others:
      - |
        ZADD season INCR 250 player:777
        ZREVRANK season player:777 WITHSCORE
    mistakes:
      replaced-score:
        when: { run: ZSCORE season player:777, is: 250 }
        answer: |
          ZADD season 250 player:777
      new-player:
        when: { run: ZCARD season, between: [20001, 30000] }
        answer: |
          ZINCRBY season 250 777

  redis-or-memcached:
    kind: choose
    multiple: true
    right: [memcached-enough, ranking]
