chapter: first-steps
order: 30
minutes: 9
glossary:
  - term: { en: counter, ko: 카운터 }
    meaning:
      en: A string that spells a signed 64-bit integer, which Redis can add to in place.
      ko: 부호 있는 64비트 정수를 담고 있어서 Redis가 바로 더하고 뺄 수 있는 문자열입니다.
  - term: { en: atomic, ko: 원자적 }
    meaning:
      en: Done as one step, with no other client's command in between.
      ko: 다른 클라이언트의 명령이 끼어들 틈 없이 한 단계로 실행된다는 뜻입니다.
  - term: { en: race condition, ko: 경쟁 상태 }
    meaning:
      en: A fault in which the result depends on how the steps of several clients interleave.
      ko: 여러 클라이언트의 작업이 섞이는 순서에 따라 결과가 달라지는 결함입니다.
  - term: { en: lost update, ko: 갱신 손실 }
    meaning:
      en: A change erased by a client that writes back a result computed from an older read.
      ko: 예전에 읽은 값으로 계산한 결과를 다시 쓰는 바람에 다른 변경이 지워지는 현상입니다.
exercises:
  add-to-live-counter:
    clients: 2
    setup: |
      MSET views:home 1000 views:expected 1500
    background:
      - { line: INCR views:home, everyMs: 20, times: 50000 }
      - { line: INCR views:expected, everyMs: 20, times: 50000 }
    checks:
      total:
        all:
          - { run: GET views:home, sameAs: GET views:expected }
          - { event: [set, del, incrby], key: views:expected, by: learner, atMost: 0 }
      never-replaced: { event: [set, del], key: views:home, atMost: 0 }
    solution: |
      INCRBY views:home 500
    others:
      - |
        GET views:home
        500 INCR views:home
      - |
        INCRBY views:home 200
        :client 2
        :wait 1s
        INCRBY views:home 300
    mistakes:
      read-then-write:
        when: { event: [set, del], key: views:home }
        answer: |
          GET views:home
          SET views:home 1500
      changed-the-tally:
        when: { event: [set, del, incrby], key: views:expected, by: learner }
        answer: |
          DECRBY views:expected 500
      wrong-amount:
        when: { event: incrby, key: views:home, by: learner }
        answer: |
          INCR views:home

  sell-last-mug:
    clients: 2
    setup: |
      SET stock:mug 1
    checks:
      both-tried:
        all:
          - { event: incrby, key: stock:mug, by: 1 }
          - { event: incrby, key: stock:mug, by: 2 }
          - saw: { keys: stock:mug, is: -1 }
      settled:
        all:
          - { run: GET stock:mug, is: 0 }
          - any: # the client that took the stock to -1 is the one that brought it back
              - all:
                  - saw: { keys: stock:mug, client: 1, writes: true, is: -1 }
                  - saw: { keys: stock:mug, client: 1, writes: true, is: 0 }
              - all:
                  - saw: { keys: stock:mug, client: 2, writes: true, is: -1 }
                  - saw: { keys: stock:mug, client: 2, writes: true, is: 0 }
      never-replaced: { event: [set, del], key: stock:mug, atMost: 0 }
    solution: |
      DECR stock:mug
      :client 2
      DECR stock:mug
      INCR stock:mug
    others:
      - |
        :client 2
        INCRBY stock:mug -1
        :client 1
        DECRBY stock:mug 1
        INCRBY stock:mug 1
    mistakes:
      replaced:
        when: { event: [set, del], key: stock:mug }
        answer: |
          DECR stock:mug
          :client 2
          DECR stock:mug
          SET stock:mug 0
      left-negative:
        when: { run: GET stock:mug, between: [-100, -1] }
        answer: |
          DECR stock:mug
          :client 2
          DECR stock:mug
      wrong-buyer:
        when:
          all:
            - { run: GET stock:mug, is: 0 }
            - saw: { keys: stock:mug, is: -1 }
            - { event: incrby, key: stock:mug, by: 1 }
            - { event: incrby, key: stock:mug, by: 2 }
        answer: |
          DECR stock:mug
          :client 2
          DECR stock:mug
          :client 1
          INCR stock:mug

  what-can-count:
    kind: choose
    multiple: true
    options:
      padded: |
        SET n 007
        INCR n
      negative: |
        SET n -3
        INCR n
      decimal: |
        SET n 1.0
        INCR n
      quoted: |
        SET n "41"
        INCR n
      billions: |
        SET n 4294967295
        INCR n
    checks:
      counted: { event: incrby, key: n }

  wallet-in-cents:
    setup: |
      SET wallet:7:cents 2000
    checks:
      balance: { run: GET wallet:7:cents, is: 2575, secret: true }
      integers-only: { event: [set, del, incrbyfloat], key: wallet:7:cents, atMost: 0 }
    solution: |
      INCRBY wallet:7:cents 1000
      DECRBY wallet:7:cents 425
    others:
      - |
        INCRBY wallet:7:cents 575
    mistakes:
      used-floats:
        when: { event: incrbyfloat, key: wallet:7:cents }
        answer: |
          INCRBY wallet:7:cents 10
          INCRBYFLOAT wallet:7:cents -4.25
      replaced:
        when: { event: [set, del], key: wallet:7:cents }
        answer: |
          SET wallet:7:cents 2575
      dollars:
        when: { run: GET wallet:7:cents, is: 2010 }
        answer: |
          INCRBY wallet:7:cents 10
          DECRBY wallet:7:cents 4.25
