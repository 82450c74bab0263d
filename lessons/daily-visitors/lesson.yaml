chapter: recipes
order: 20
minutes: 12
glossary:
  - term: { en: unique visitors (UV), ko: 순 방문자 (UV) }
    meaning:
      en: The number of different users in a period, however often each came.
      ko: 일정 기간에 방문한 사용자를 중복 없이 센 수입니다.
exercises:
  count-by-day:
    kind: code

  three-days-running:
    setup: |
      :bulk 2000 SETBIT visitors:2030-01-04 {random:9999999} 1
      :bulk 2000 SETBIT visitors:2030-01-05 {random:9999999} 1
      :bulk 2000 SETBIT visitors:2030-01-06 {random:9999999} 1
      BITFIELD visitors:2030-01-04 SET u1 90210 1 SET u1 304117 1 SET u1 8675309 1
      BITFIELD visitors:2030-01-05 SET u1 90210 1 SET u1 304117 1 SET u1 8675309 1 SET u1 512 1
      BITFIELD visitors:2030-01-06 SET u1 304117 1 SET u1 8675309 1 SET u1 512 1
    checks:
      found:
        all:
          - once: { run: BITCOUNT streak 1000 -1, is: 2 }
          - { run: SCARD winners, is: 2 }
          - saw: { keys: streak, is: 304117, secret: true }
          - saw: { keys: streak, is: 8675309, secret: true }
          - { run: SMEMBERS winners, members: [304117, 8675309], secret: true }
      intact:
        all:
          - { event: &changes [set, setbit, del], key: "visitors:2030-01-04", atMost: 0 }
          - { event: *changes, key: "visitors:2030-01-05", atMost: 0 }
          - { event: *changes, key: "visitors:2030-01-06", atMost: 0 }
    solution: |
      BITOP AND streak visitors:2030-01-04 visitors:2030-01-05 visitors:2030-01-06
      BITCOUNT streak
      BITPOS streak 1
      BITPOS streak 1 304118 -1 BIT
      SADD winners 304117 8675309
    others:
      - |
        BITOP AND two visitors:2030-01-04 visitors:2030-01-05
        BITOP AND streak two visitors:2030-01-06
        BITPOS streak 1
        SETBIT streak 304117 0
        BITPOS streak 1
        SADD winners 8675309 304117
    mistakes:
      overwrote-a-day:
        when:
          any:
            - { event: *changes, key: "visitors:2030-01-04" }
            - { event: *changes, key: "visitors:2030-01-05" }
            - { event: *changes, key: "visitors:2030-01-06" }
        answer: |
          BITOP AND visitors:2030-01-04 visitors:2030-01-05 visitors:2030-01-06
      two-days:
        when:
          any:
            - { run: SISMEMBER winners 90210, is: 1 }
            - { run: SISMEMBER winners 512, is: 1 }
        answer: |
          BITOP AND streak visitors:2030-01-04 visitors:2030-01-05
          BITPOS streak 1
          SADD winners 90210
      only-the-first:
        when: { run: SMEMBERS winners, members: [304117] }
        answer: |
          SADD winners 304117

  did-not-return:
    setup: |
      :bulk 3000 SETBIT visitors:2030-01-05 {random:20000} 1
      :bulk 3000 SETBIT visitors:2030-01-06 {random:15000} 1
    checks:
      result:
        all:
          - { run: BITCOUNT lapsed, is: 2410 }
          - { run: BITCOUNT lapsed 500 1499, is: 947 }
      intact:
        all:
          - { event: *changes, key: "visitors:2030-01-05", atMost: 0 }
          - { event: *changes, key: "visitors:2030-01-06", atMost: 0 }
    solution: |
      BITOP AND both visitors:2030-01-05 visitors:2030-01-06
      BITOP XOR lapsed visitors:2030-01-05 both
    others:
      - |
        COPY visitors:2030-01-06 padded
        SETBIT padded 20007 0
        BITOP NOT absent padded
        BITOP AND lapsed visitors:2030-01-05 absent
    mistakes:
      changed-a-day:
        when:
          any:
            - { event: *changes, key: "visitors:2030-01-05" }
            - { event: *changes, key: "visitors:2030-01-06" }
        answer: |
          BITOP NOT visitors:2030-01-06 visitors:2030-01-06
      cut-short:
        when:
          all:
            - { run: BITCOUNT lapsed 500 1499, is: 947 }
            - { run: BITCOUNT lapsed 1900 -1, is: 0 }
        answer: |
          BITOP NOT absent visitors:2030-01-06
          BITOP AND lapsed visitors:2030-01-05 absent
      newcomers-too:
        when: { run: BITCOUNT lapsed, between: [3001, 20008] }
        answer: |
          BITOP XOR lapsed visitors:2030-01-05 visitors:2030-01-06
