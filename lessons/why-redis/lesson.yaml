chapter: first-steps
order: 40
minutes: 9
glossary:
  - term: { en: instance, ko: 인스턴스 }
    meaning:
      en: One running copy of an application or of Redis.
      ko: 실행 중인 애플리케이션이나 Redis 프로세스 하나입니다.
  - term: { en: round trip, ko: 왕복 }
    meaning:
      en: A request's way to the server and its reply's way back.
      ko: 요청이 서버에 가고 응답이 돌아오는 한 번의 과정입니다.
  - term: { en: data type, ko: 자료형 }
    meaning:
      en: The kind of value that a key holds, which decides the commands that work on it.
      ko: 키에 담긴 값의 종류로, 쓸 수 있는 명령을 결정합니다.
  - term: { en: snapshot, ko: 스냅샷 }
    meaning:
      en: A copy of all the data at one moment, saved to disk.
      ko: 한 시점의 전체 데이터를 디스크에 저장한 사본입니다.
exercises:
  share-a-login:
    clients: 2
    checks:
      opened:
        all:
          - { event: set, key: session:ada, by: 1 }
          - once: { run: TTL session:ada, between: [3540, 3600] }
      recognised:
        any:
          - saw: { keys: session:ada, client: 2, is: user:7 }
          - saw: { keys: session:ada, client: 2, includes: user:7 }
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
      - |
        SET session:ada user:7 EX 3600
        :client 2
        MGET session:ada
        UNLINK session:ada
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
              - saw: { keys: season, sameAs: ZREVRANK season player:777, secret: true }
              - saw: { keys: season, sameAs: ZREVRANK season player:777 WITHSCORE, secret: true }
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
      from-the-bottom:
        when:
          all:
            - { run: ZSCORE season player:777, is: 4350 }
            - saw: { keys: season, sameAs: ZRANK season player:777 }
        answer: |
          ZINCRBY season 250 player:777
          ZRANK season player:777
      added-again:
        when: { run: ZSCORE season player:777, between: [4600, 100000] }
        answer: |
          ZINCRBY season 250 player:777
          ZINCRBY season 250 player:777

  redis-or-memcached:
    kind: choose
    multiple: true
    right: [memcached-enough, ranking]
