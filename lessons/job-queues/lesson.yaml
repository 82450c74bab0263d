chapter: messaging
order: 10
minutes: 12
glossary:
  - term: { en: worker, ko: 워커 }
    meaning:
      en: A process that takes jobs from a queue and does them.
      ko: 큐에서 작업을 꺼내 처리하는 프로세스입니다.
  - term: { en: at most once, ko: 최대 한 번 (at most once) }
    meaning:
      en: Delivery that never repeats a message, but may lose it.
      ko: 메시지가 중복되지는 않지만 유실될 수 있는 전달 방식입니다.
  - term: { en: at least once, ko: 최소 한 번 (at least once) }
    meaning:
      en: Delivery that repeats a message until it is confirmed, so it may be handled twice.
      ko: 처리가 확인될 때까지 다시 전달하는 방식입니다. 같은 메시지가 두 번 처리될 수 있습니다.
exercises:
  lose-a-job:
    instances: 2
    database: &mail
      schema: CREATE TABLE sent (job TEXT)
    checks:
      taken:
        all:
          - { event: [rpush, lpush], key: receipts, by: learner }
          - { event: lpop, key: receipts }
          - not: { event: [lpop, rpop, del], key: receipts, by: learner }
          - { run: EXISTS receipts, is: 0 }
      never-sent:
        all:
          - { event: lpop, key: receipts }
          - always: { sql: "SELECT count(*) FROM sent WHERE job = 'order:7'", is: 0 }
          - { sql: "SELECT count(*) FROM sent WHERE job = 'order:7'", is: 0 }
    afterwards: |
      :heal
      :thaw all
      :wait 5s
    solution: |
      RPUSH receipts order:7
      :call A work("receipts") &
      :wait 100ms
      :kill A
    others:
      - |
        :call B work("receipts") &
        RPUSH receipts order:7
        :wait 1200ms
        :restart B
      - |
        RPUSH receipts order:7
        :call A work("receipts") &
        :wait 100ms
        :freeze A
        :kill A
    mistakes:
      only-frozen:
        when:
          all:
            - { did: freeze }
            - before: { sql: "SELECT count(*) FROM sent WHERE job = 'order:7'", is: 0 }
            - before: { run: EXISTS receipts, is: 0 }
            - { sql: "SELECT count(*) FROM sent WHERE job = 'order:7'", between: [1, 100] }
        answer: |
          RPUSH receipts order:7
          :call A work("receipts") &
          :wait 100ms
          :freeze A
          :kill B
      still-alive:
        when:
          all:
            - before: { sql: "SELECT count(*) FROM sent WHERE job = 'order:7'", is: 0 }
            - before: { run: EXISTS receipts, is: 0 }
            - { sql: "SELECT count(*) FROM sent WHERE job = 'order:7'", between: [1, 100] }
        answer: |
          RPUSH receipts order:7
          :call A work("receipts") &
          :wait 100ms
      too-late:
        when: { sql: "SELECT count(*) FROM sent WHERE job = 'order:7'", between: [1, 100] }
        answer: |
          RPUSH receipts order:7
          :call A work("receipts") &
          :wait 3s
          :kill A
      too-early:
        when: { run: EXISTS receipts, is: 1 }
        answer: |
          RPUSH receipts order:7
          :kill A

  rescue-jobs:
    setup: |
      :bulk 40 RPUSH jobs order:{n}
      LMOVE jobs working:A LEFT RIGHT
      LMOVE jobs working:B LEFT RIGHT
    checks:
      first-in-line:
        all:
          - { run: LRANGE jobs 0 1, is: [order:2, order:3] }
          - { run: LLEN jobs, is: 39 }
          - { run: EXISTS working:B, is: 0 }
      others-alone: { run: LRANGE working:A 0 -1, is: [order:1] }
      one-place:
        all:
          - { run: EXISTS working:B, is: 0 }
          - always:
              any:
                - all: [{ run: LPOS jobs order:2, is: null }, { run: LLEN working:B, is: 1 }]
                - all: [{ run: LPOS jobs order:2, between: [0, 40] }, { run: LLEN working:B, is: 0 }]
    solution: |
      LMOVE working:B jobs LEFT LEFT
    others:
      - |
        LRANGE working:B 0 -1
        MULTI
        LPUSH jobs order:2
        DEL working:B
        EXEC
    mistakes:
      back-of-the-line:
        when: { run: LINDEX jobs -1, is: order:2 }
        answer: |
          LMOVE working:B jobs LEFT RIGHT
      took-from-the-living:
        when: { run: EXISTS working:A, is: 0 }
        answer: |
          LMOVE working:B jobs LEFT LEFT
          LMOVE working:A jobs LEFT LEFT
      two-steps:
        when: { run: LINDEX jobs 0, is: order:2 }
        answer: |
          LPOP working:B
          LPUSH jobs order:2

  reliable-worker:
    kind: code
    database: *mail

  sent-it-twice:
    kind: choose
    right: [receiver]
