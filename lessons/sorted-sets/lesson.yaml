chapter: data-types
order: 40
minutes: 10
glossary:
  - term: { en: sorted set, ko: Sorted Set (정렬된 집합) }
    meaning:
      en: A set whose members are kept in order of score, and of their bytes when scores tie.
      ko: 멤버를 점수순으로, 동점이면 바이트의 사전순으로 유지하는 Set입니다.
  - term: { en: score, ko: 점수 (score) }
    meaning:
      en: The double that orders a member of a sorted set, exact for whole numbers up to 2⁵³.
      ko: Sorted Set에서 멤버의 순서를 정하는 double 값으로, 정수는 2⁵³까지 정확합니다.
  - term: { en: rank, ko: 순위 (rank) }
    meaning:
      en: A member's position in a sorted set, counted from 0.
      ko: Sorted Set에서 0부터 센 멤버의 위치입니다.
exercises:
  top-five:
    setup: |
      :bulk 10000 ZADD arcade {random:1000000} player:{n}
    checks:
      top: { saw: { keys: arcade, sameAs: ZRANGE arcade 0 4 REV WITHSCORES, secret: true } }
      intact: { run: ZCARD arcade, is: 10000 }
    solution: |
      ZRANGE arcade 0 4 REV WITHSCORES
    others:
      - |
        ZREVRANGE arcade 0 4 WITHSCORES
      - |
        ZRANGE arcade +inf -inf BYSCORE REV LIMIT 0 5 WITHSCORES
    mistakes:
      no-scores:
        when: { saw: { keys: arcade, sameAs: ZRANGE arcade 0 4 REV } }
        answer: |
          ZRANGE arcade 0 4 REV
      six:
        when: { saw: { keys: arcade, sameAs: ZRANGE arcade 0 5 REV WITHSCORES } }
        answer: |
          ZRANGE arcade 0 5 REV WITHSCORES
      best-last:
        when: { saw: { keys: arcade, sameAs: ZRANGE arcade -5 -1 WITHSCORES } }
        answer: |
          ZRANGE arcade -5 -1 WITHSCORES
      lowest:
        when: { saw: { keys: arcade, sameAs: ZRANGE arcade 0 4 WITHSCORES } }
        answer: |
          ZRANGE arcade 0 4 WITHSCORES

  make-the-cut:
    setup: |
      :bulk 10000 ZADD league {random:3000} player:{n}
      ZADD league 1000 player:1 0 player:2 -20 player:3
    checks:
      dropped:
        all:
          - { run: ZCARD league, between: [0, 6701] }
          - { run: ZCOUNT league -inf (1000, is: 0 }
      kept: { run: ZCOUNT league 1000 +inf, is: 6701 }
    solution: |
      ZREMRANGEBYSCORE league -inf (1000
    others:
      - |
        ZRANGESTORE league league 1000 +inf BYSCORE
      - |
        ZREMRANGEBYSCORE league -500 999
    mistakes:
      cut-too-much:
        when: { run: ZCOUNT league 1000 1000, is: 0 }
        answer: |
          ZREMRANGEBYSCORE league -inf 1000
      below-zero:
        when: { run: ZCOUNT league -inf (1000, between: [1, 2] }
        answer: |
          ZREMRANGEBYSCORE league 0 999
      by-rank:
        when: { event: zremrangebyrank, key: league }
        answer: |
          ZREMRANGEBYRANK league 0 999

  break-the-tie:
    kind: order
    setup: |
      ZADD final 80 user-2 80 user-10 95 user-5 80 user-9
    run: ZRANGE final 0 -1 REV

  scores-that-fit:
    kind: choose
    multiple: true
    options:
      milliseconds: |
        ZADD z 1893974400000 a 1893974400001 b
      nanoseconds: |
        ZADD z 1893974400000000000 a 1893974400000000001 b
      microseconds: |
        ZADD z 1893974400000000 a 1893974400000001 b
      snowflake: |
        ZADD z 720575940379279360 a 720575940379279361 b
      won: |
        ZADD z 5000000000000 a 5000000000001 b
    checks:
      apart: { not: { run: ZSCORE z a, sameAs: ZSCORE z b } }
