chapter: atomicity
order: 40
minutes: 12
glossary:
  - term: { en: Lua script, ko: Lua 스크립트 }
    meaning:
      en: A program that runs inside Redis as one step. No other command runs until it ends.
      ko: Redis 안에서 한 단계로 실행되는 프로그램입니다. 끝날 때까지 다른 명령은 실행되지 않습니다.
exercises:
  close-the-till:
    setup: |
      :bulk 500 RPUSH till {random:90}
      SETRANGE till:audit 22337 .
      RPUSH basket 12 30 5
    # The length of `till:audit` is the true total. A counter could simply be copied into `takings`.
    background:
      - line: EVAL "if redis.call('RPUSHX', KEYS[1], 7) > 0 then redis.call('APPEND', KEYS[2], '.......') end" 2 till till:audit
        everyMs: 90
        times: 2000
    checks:
      total: &every-sale { run: GET takings, sameAs: STRLEN till:audit, secret: true }
      one-step:
        all:
          - { run: EXISTS till, is: 0 }
          - always: { run: EXISTS till takings, is: 1 }
    solution: |
      EVAL "local sum = 0 for _, v in ipairs(redis.call('LRANGE', KEYS[1], 0, -1)) do sum = sum + v end redis.call('SET', KEYS[2], sum) redis.call('DEL', KEYS[1])" 2 till takings
    others:
      - |
        EVAL "while redis.call('LLEN', KEYS[1]) > 0 do redis.call('INCRBY', KEYS[2], redis.call('LPOP', KEYS[1])) end" 2 till takings
    mistakes:
      two-steps:
        when: { once: { run: EXISTS till takings, is: 2 } }
        answer: |
          EVAL "local sum = 0 for _, v in ipairs(redis.call('LRANGE', KEYS[1], 0, -1)) do sum = sum + v end redis.call('SET', KEYS[2], sum)" 2 till takings
          DEL till
      not-stored:
        when: { once: { run: EXISTS till takings, is: 0 } }
        answer: |
          EVAL "local sum = 0 for _, v in ipairs(redis.call('LRANGE', KEYS[1], 0, -1)) do sum = sum + v end redis.call('DEL', KEYS[1]) return sum" 1 till
      stale-sum:
        when: { all: [{ run: EXISTS till, is: 0 }, { not: *every-sale }] }
        answer: |
          EVAL "local sum = 0 for _, v in ipairs(redis.call('LRANGE', KEYS[1], 0, -1)) do sum = sum + v end redis.call('SET', KEYS[2], sum)" 2 till sum
          MULTI
          RENAME sum takings
          DEL till
          EXEC

  lua-compares:
    kind: predict
    lines: |
      SET record 90
      EVAL "if ARGV[1] > redis.call('GET', KEYS[1]) then redis.call('SET', KEYS[1], ARGV[1]) end" 1 record 95
      EVAL "if ARGV[1] > redis.call('GET', KEYS[1]) then redis.call('SET', KEYS[1], ARGV[1]) end" 1 record 120
      GET record

  highest-bid:
    kind: code

  script-advice:
    kind: choose
    multiple: true
    clients: 2
    workloads:
      shop:
        rate: 1000
        timeoutMs: 50
        keys: { count: 100 }
        mix: [{ send: "GET product:{key}" }]
    setup: ":bulk 100 SET product:{n} x"
    right: [batches, check-first]
