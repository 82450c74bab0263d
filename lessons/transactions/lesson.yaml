chapter: atomicity
order: 30
minutes: 12
glossary:
  - term: { en: transaction, ko: 트랜잭션 }
    meaning:
      en: Commands queued between `MULTI` and `EXEC`, which run with no other client's in between. There is no rollback.
      ko: "`MULTI`와 `EXEC` 사이에 쌓아 두었다가 다른 클라이언트의 개입 없이 실행하는 명령 묶음입니다. 롤백은 없습니다."
  - term: { en: optimistic locking, ko: 낙관적 락 }
    meaning:
      en: Holding nobody up, and starting again if the data changed since it was read. In Redis, `WATCH`.
      ko: 아무도 막지 않고 진행하다가, 읽은 데이터가 바뀌었으면 처음부터 다시 하는 방식입니다. Redis에서는 `WATCH`로 합니다.
exercises:
  redeem-coupon:
    clients: 2
    setup: |
      MSET points:ada 100 points:bob 100
      SADD coupons:7 welcome birthday
      HSET account:7 name Cho points 1250
    checks:
      redeemed:
        all:
          - { run: SMEMBERS coupons:7, members: [birthday] }
          - { run: HGETALL account:7, fields: { name: Cho, points: 1750 } }
      never-half:
        all:
          - { event: [srem, del], key: coupons:7 }
          - always:
              any:
                - all: [{ run: SISMEMBER coupons:7 welcome, is: 1 }, { run: HGET account:7 points, is: 1250 }]
                - all: [{ run: SISMEMBER coupons:7 welcome, is: 0 }, { run: HGET account:7 points, is: 1750 }]
    solution: |
      MULTI
      SREM coupons:7 welcome
      HINCRBY account:7 points 500
      EXEC
    others:
      - |
        HGET account:7 points
        MULTI
        HSET account:7 points 1750
        SMOVE coupons:7 used:7 welcome
        EXEC
    mistakes:
      half-done:
        when:
          once:
            any:
              - all: [{ run: SISMEMBER coupons:7 welcome, is: 0 }, { run: HGET account:7 points, is: 1250 }]
              - all: [{ run: SISMEMBER coupons:7 welcome, is: 1 }, { run: HGET account:7 points, is: 1750 }]
        answer: |
          SREM coupons:7 welcome
          HINCRBY account:7 points 500
      replaced:
        when: { run: HGET account:7 points, is: 500 }
        answer: |
          MULTI
          SREM coupons:7 welcome
          HSET account:7 points 500
          EXEC

  no-rollback:
    kind: predict
    lines: |
      MSET from 100 to closed fees 0
      MULTI
      DECRBY from 30
      INCRBY to 29
      INCRBY fees 1
      EXEC
      MGET from to fees

  what-trips-watch:
    kind: choose
    multiple: true
    clients: 2
    setup: SET seats 5
    options:
      reads: |
        WATCH seats
        :client 2
        GET seats
        :client 1
        MULTI
        SET went-through yes
        EXEC
      same-value: |
        WATCH seats
        :client 2
        SET seats 5
        :client 1
        MULTI
        SET went-through yes
        EXEC
      other-key: |
        WATCH seats
        :client 2
        SET price 90
        :client 1
        MULTI
        SET went-through yes
        EXEC
      own-write: |
        WATCH seats
        DECR seats
        MULTI
        SET went-through yes
        EXEC
      after-exec: |
        WATCH seats
        MULTI
        EXEC
        :client 2
        DECR seats
        :client 1
        MULTI
        SET went-through yes
        EXEC
    checks:
      aborted: { run: EXISTS went-through, is: 0 }

  last-ticket:
    kind: code
    setup: SET tickets 1
