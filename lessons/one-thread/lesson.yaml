chapter: operations
order: 10
minutes: 12
glossary:
  - term: { en: slow log, ko: 슬로우 로그 }
    meaning:
      en: The server's list of recent commands that ran for longer than a threshold.
      ko: 실행 시간이 기준을 넘은 최근 명령을 서버가 기록해 둔 목록입니다.
  - term: { en: cursor, ko: 커서 }
    meaning:
      en: The bookmark that SCAN returns, to be passed to the next call. It is 0 at the start and at the end.
      ko: SCAN이 돌려주는 위치 표시로, 다음 호출에 그대로 넘깁니다. 시작할 때와 끝났을 때 0입니다.
exercises:
  keys-under-traffic:
    kind: choose
    multiple: true
    setup: |
      :bulk 1000000 SET session:{n} 1
      SET coupon:welcome 10
      SLOWLOG RESET
      :traffic start shop
      :wait 3s
    workloads:
      shop:
        rate: 2000
        timeoutMs: 100
        keys: { count: 1000000 }
        mix: [{ send: "GET session:{key}" }]
    # Trying each option in a lab would make the million keys four more times. test/course/stated-answers.test.ts tries them.
    right: [no-match, other-client]

  find-slow-job:
    setup: |
      :bulk 50000 SADD subscribers user:{n}
      :bulk 60000 RPUSH orders order:{n}
      :bulk 300 SET session:{n} 1
      SLOWLOG RESET
      :traffic start shop
      :wait 3s
    workloads:
      shop:
        locked: true
        rate: 1000
        timeoutMs: 100
        keys: { count: 300 }
        mix: [{ send: "GET session:{key}" }]
        happenings:
          - { atMs: 100, everyMs: 250, do: "KEYS coupon:*", client: cleaner }
          - { atMs: 150, everyMs: 250, do: SMEMBERS subscribers, client: mailer }
          - { atMs: 200, everyMs: 250, do: LRANGE orders -20 -1, client: reporter }
    checks:
      selective: { setting: slowlog-log-slower-than, between: [100, 2000] }
      caught: &caught { saw: { includes: [SMEMBERS], secret: true } }
      named: { answer: mailer }
    solution: |
      CONFIG SET slowlog-log-slower-than 1000
      :wait 1s
      SLOWLOG GET 3
      :answer mailer
    others:
      - |
        CONFIG SET slowlog-log-slower-than 100
        :wait 1s
        SLOWLOG GET 128
        CONFIG SET slowlog-log-slower-than 2000
        :answer mailer
    mistakes:
      logs-everything:
        when: { setting: slowlog-log-slower-than, between: [0, 99] }
        answer: |
          CONFIG SET slowlog-log-slower-than 1
          :answer mailer
      guessed:
        when:
          all:
            - { not: *caught }
            - any: [{ answer: cleaner }, { answer: mailer }, { answer: reporter }]
        answer: |
          CONFIG SET slowlog-log-slower-than 1000
          :answer mailer

  list-coupons:
    kind: code
    instances: 2
    setup: |
      SET coupon:welcome 10
      :bulk 100000 SET session:{n} 1
    workloads:
      shop:
        rate: 2000
        durationMs: 3000
        timeoutMs: 5
        keys: { count: 100000 }
        mix: [{ send: "GET session:{key}" }]
        happenings: [{ atMs: 500, everyMs: 1000, do: ":call listCoupons()" }]
