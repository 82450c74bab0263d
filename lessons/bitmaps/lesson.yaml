chapter: data-types
order: 50
minutes: 10
glossary:
  - term: { en: bitmap, ko: 비트맵 }
    meaning:
      en: A string used as an array of bits, such as one for each user id.
      ko: 사용자 ID마다 1비트를 주는 식으로, 문자열을 비트 배열처럼 쓰는 것입니다.
  - term: { en: bit offset, ko: 비트 오프셋 }
    meaning:
      en: A bit's position in a bitmap, counted from 0.
      ko: 비트맵에서 0부터 센 비트의 위치입니다.
exercises:
  mark-visitors:
    setup: |
      :bulk 5000 SETBIT active:mon {random:20000} 1
      SETBIT active:mon 7 0
      SETBIT active:mon 1234 0
      SETBIT active:mon 4242 1
      SETBIT active:mon 99 1
    checks:
      marked:
        all:
          - { run: GETBIT active:mon 7, is: 1 }
          - { run: GETBIT active:mon 1234, is: 1 }
          - { run: GETBIT active:mon 4242, is: 1 }
      bot-cleared: { run: GETBIT active:mon 99, is: 0 }
      counted:
        all:
          - { run: BITCOUNT active:mon, is: 4426, secret: true }
          - saw: { keys: active:mon, sameAs: BITCOUNT active:mon, secret: true }
    solution: |
      SETBIT active:mon 7 1
      SETBIT active:mon 1234 1
      SETBIT active:mon 4242 1
      SETBIT active:mon 99 0
      BITCOUNT active:mon
    others:
      - |
        BITFIELD active:mon SET u1 7 1 SET u1 1234 1 SET u1 4242 1 SET u1 99 0
        BITCOUNT active:mon 0 -1
    mistakes:
      replaced:
        when: { event: [set, del], key: active:mon }
        answer: |
          SET active:mon 7
      swapped:
        when:
          all:
            - { run: GETBIT active:mon 7, is: 0 }
            - saw: { keys: active:mon, error: ERR bit is not }
        answer: |
          SETBIT active:mon 1 7
      measured-bytes:
        when:
          all:
            - saw: { keys: active:mon, sameAs: STRLEN active:mon }
            - not: { saw: { keys: active:mon, sameAs: BITCOUNT active:mon } }
        answer: |
          SETBIT active:mon 7 1
          SETBIT active:mon 99 0
          STRLEN active:mon

  weekend-subscribers:
    setup: |
      :bulk 5000 SETBIT active:sat {random:20000} 1
      :bulk 5000 SETBIT active:sun {random:20000} 1
      :bulk 3000 SETBIT subscribers {random:20000} 1
    checks:
      result:
        all:
          - { run: BITCOUNT survey, is: 1058 }
          - { run: BITCOUNT survey 500 1499, is: 432 }
      intact:
        all:
          - { event: &changes [set, setbit, del], key: active:sat, atMost: 0 }
          - { event: *changes, key: active:sun, atMost: 0 }
          - { event: *changes, key: subscribers, atMost: 0 }
    solution: |
      BITOP OR weekend active:sat active:sun
      BITOP AND survey weekend subscribers
    others:
      - |
        BITOP AND a active:sat subscribers
        BITOP AND b active:sun subscribers
        BITOP OR survey a b
    mistakes:
      overwrote-a-source:
        when:
          any:
            - { event: *changes, key: active:sat }
            - { event: *changes, key: active:sun }
            - { event: *changes, key: subscribers }
        answer: |
          BITOP OR active:sat active:sun
      both-days:
        when: { run: BITCOUNT survey, between: [1, 300] }
        answer: |
          BITOP AND survey active:sat active:sun subscribers
      not-only-subscribers:
        when: { run: BITCOUNT survey, between: [3001, 20000] }
        answer: |
          BITOP OR survey active:sat active:sun subscribers

  bitmap-length:
    kind: predict
    lines: |
      SETBIT seen 3 1
      SETBIT seen 799 1
      SETBIT seen 799 0
      STRLEN seen

  shrink-the-offsets:
    checks:
      marked:
        all:
          - { run: BITCOUNT badges:mon, is: 3 }
          - { run: GETBIT badges:mon 7, is: 1 }
          - { run: GETBIT badges:mon 512, is: 1 }
          - { run: GETBIT badges:mon 999, is: 1 }
      small: { run: STRLEN badges:mon, between: [1, 125] }
    solution: |
      SETBIT badges:mon 7 1
      SETBIT badges:mon 512 1
      SETBIT badges:mon 999 1
    others:
      - |
        SETBIT badges:mon 20300007 1
        DEL badges:mon
        BITFIELD badges:mon SET u1 999 1 SET u1 512 1 SET u1 7 1
    mistakes:
      too-long:
        when: { run: STRLEN badges:mon, between: [126, 536870912] }
        answer: |
          SETBIT badges:mon 20300007 1
          SETBIT badges:mon 20300512 1
          SETBIT badges:mon 20300999 1
      by-arrival:
        when: { run: BITCOUNT badges:mon 0 0, between: [3, 8] }
        answer: |
          SETBIT badges:mon 0 1
          SETBIT badges:mon 1 1
          SETBIT badges:mon 2 1
