chapter: recipes
order: 40
minutes: 12
exercises:
  around-me:
    kind: code
    setup: ZADD board 90 ana 80 ben 70 cho 60 dev 50 eun 40 fay 30 gus

  shared-place:
    setup: |
      :bulk 5000 ZADD season {random:200} player:{n}
      ZADD season 150 player:42
    checks:
      place:
        all:
          - { run: EXISTS place:player:42, is: 1 }
          - any: # those ahead, the place itself, or those not ahead
              - saw: { keys: season, between: [1242, 1243], secret: true }
              - saw: { keys: season, is: 3758, secret: true }
          - { run: GET place:player:42, is: 1243, secret: true }
      intact: { event: [zadd, zincr, zrem, zremrangebyscore, zremrangebyrank, del], key: season, atMost: 0 }
    solution: |
      ZSCORE season player:42
      ZCOUNT season (150 +inf
      SET place:player:42 1243
    others:
      - |
        ZCARD season
        ZCOUNT season -inf 150
        SET place:player:42 1243
    mistakes:
      from-zero:
        when: { run: GET place:player:42, sameAs: ZCOUNT season (150 +inf }
        answer: |
          SET place:player:42 1242
      counted-equals:
        when: { run: GET place:player:42, between: [1244, 1263] }
        answer: |
          SET place:player:42 1248
      counted-from-own-score:
        when:
          all:
            - saw: { keys: season, sameAs: ZCOUNT season 150 +inf }
            - not: { saw: { keys: season, sameAs: ZCOUNT season (150 +inf } }
        answer: |
          ZCOUNT season 150 +inf

  first-to-score:
    kind: choose
    options:
      plus: |
        ZADD cup 500000000001000 amy 500000000001001 zoe 500012000000000 bob
      unix: |
        ZADD cup 499998106025599000 amy 499998106025598999 zoe 500008104025600000 bob
      minus: |
        ZADD cup 499999999999000 amy 499999999998999 zoe 500008000000000 bob
      narrow: |
        ZADD cup 49999999000 amy 49999998999 zoe 48001000000 bob
    checks:
      fair: { run: ZRANGE cup 0 -1 REV, is: [bob, amy, zoe] }

  size-the-board:
    kind: choose
    right: [two]
