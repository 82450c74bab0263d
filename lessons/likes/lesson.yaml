chapter: recipes
order: 10
minutes: 10
glossary:
  - term: { en: reverse index, ko: 역방향 인덱스 }
    meaning:
      en: A second key that holds the same facts the other way round, such as the comments that one user liked.
      ko: 한 사용자가 좋아요를 누른 댓글 목록처럼, 같은 정보를 반대 방향으로 담은 별도의 키입니다.
exercises:
  likes:
    kind: code

  unlike-twice:
    kind: choose
    multiple: true
    setup: |
      SADD likes:c1 ana ben cho
      ZADD best 3 c1
    options:
      transaction: |
        MULTI
        SREM likes:c1 ana
        ZINCRBY best -1 c1
        EXEC
        MULTI
        SREM likes:c1 ana
        ZINCRBY best -1 c1
        EXEC
      conditional: |
        EVAL "if redis.call('SREM', KEYS[1], 'ana') == 1 then redis.call('ZINCRBY', KEYS[2], -1, 'c1') end" 2 likes:c1 best
        EVAL "if redis.call('SREM', KEYS[1], 'ana') == 1 then redis.call('ZINCRBY', KEYS[2], -1, 'c1') end" 2 likes:c1 best
      script: |
        EVAL "redis.call('SREM', KEYS[1], 'ana') redis.call('ZINCRBY', KEYS[2], -1, 'c1')" 2 likes:c1 best
        EVAL "redis.call('SREM', KEYS[1], 'ana') redis.call('ZINCRBY', KEYS[2], -1, 'c1')" 2 likes:c1 best
      recount: |
        EVAL "redis.call('SREM', KEYS[1], 'ana') redis.call('ZADD', KEYS[2], redis.call('SCARD', KEYS[1]), 'c1')" 2 likes:c1 best
        EVAL "redis.call('SREM', KEYS[1], 'ana') redis.call('ZADD', KEYS[2], redis.call('SCARD', KEYS[1]), 'c1')" 2 likes:c1 best
    checks:
      agrees: { run: ZSCORE best c1, is: 2 }

  erase-a-liker:
    setup: |
      :bulk 120 SADD likes:c14 user:{n}
      :bulk 60 SADD likes:c52 user:{n}
      :bulk 90 SADD likes:c87 user:{n}
      ZADD best 120 c14 60 c52 90 c87
      SADD liked-by:user:77 c14 c52 c87
      SADD liked-by:user:5 c14 c52 c87
    checks:
      removed:
        all:
          - { run: SISMEMBER likes:c14 user:77, is: 0 }
          - { run: SISMEMBER likes:c87 user:77, is: 0 }
          - { run: SCARD likes:c14, is: 119 }
          - { run: SCARD likes:c52, is: 60 }
          - { run: SCARD likes:c87, is: 89 }
      ranked: { run: ZMSCORE best c14 c52 c87, is: [119, 60, 89], secret: true }
      forgotten: { run: EXISTS liked-by:user:77, is: 0 }
    solution: |
      SMEMBERS liked-by:user:77
      SREM likes:c14 user:77
      ZINCRBY best -1 c14
      SREM likes:c52 user:77
      SREM likes:c87 user:77
      ZINCRBY best -1 c87
      DEL liked-by:user:77
    others:
      - |
        SPOP liked-by:user:77 3
        SREM likes:c14 user:77
        SREM likes:c87 user:77
        SCARD likes:c14
        SCARD likes:c87
        ZADD best 119 c14 89 c87
    mistakes:
      trusted-the-index:
        when: { run: ZSCORE best c52, is: 59 }
        answer: |
          SREM likes:c52 user:77
          ZINCRBY best -1 c52
      index-first:
        when:
          all:
            - { run: EXISTS liked-by:user:77, is: 0 }
            - { run: SCARD likes:c14, is: 120 }
            - not: { saw: { keys: "liked-by:user:77", includes: [c14] } }
        answer: |
          DEL liked-by:user:77
