chapter: data-types
order: 70
minutes: 12
glossary:
  - term: { en: stream, ko: 스트림 }
    meaning:
      en: A log of entries in order of ID, which reading does not remove.
      ko: 엔트리를 ID 순서로 쌓고, 읽어도 지우지 않는 로그 자료형입니다.
  - term: { en: stream entry, ko: 엔트리 }
    meaning:
      en: "One record of a stream: an ID and field-value pairs."
      ko: ID와 필드-값 쌍으로 이루어진 스트림의 기록 하나입니다.
  - term: { en: trimming, ko: 트리밍 }
    meaning:
      en: Dropping the old items of a list or a stream to bound its size.
      ko: 크기를 제한하려고 리스트나 스트림의 오래된 항목을 잘라 내는 것입니다.
exercises:
  backfill-readings:
    checks:
      logged:
        run: XRANGE sensor:attic - +
        is:
          - [1893974100000-0, [temp, 17.5]]
          - [1893974160000-0, [temp, 18.1]]
          - [1893974220000-0, [temp, 18.4]]
    solution: |
      XADD sensor:attic 1893974100000-0 temp 17.5
      XADD sensor:attic 1893974160000-0 temp 18.1
      XADD sensor:attic 1893974220000-0 temp 18.4
    others:
      - |
        XADD sensor:attic 1893974160000 temp 18.1
        DEL sensor:attic
        XADD sensor:attic 1893974100000 temp 17.5
        XADD sensor:attic 1893974160000-* temp 18.1
        XADD sensor:attic 1893974220000 temp 18.4
    mistakes:
      stamped-now:
        when: { run: XRANGE sensor:attic 1893974400000 +, includes: temp }
        answer: |
          XADD sensor:attic * temp 17.5
      out-of-order:
        when:
          all:
            - { run: XRANGE sensor:attic 1893974100001 +, includes: temp }
            - { run: XRANGE sensor:attic - 1893974100000, is: [] }
        answer: |
          XADD sensor:attic 1893974160000-0 temp 18.1
          XADD sensor:attic 1893974220000-0 temp 18.4
          XADD sensor:attic 1893974100000-0 temp 17.5

  minute-before-alarm:
    # A reading every ten seconds. The trim drops those whose {n} is too short to make a recent time.
    setup: &boiler |
      :bulk 7439 XADD sensor:boiler 18939{n}0000 temp 6{random:9}
      XTRIM sensor:boiler MINID 1893960000000
    checks:
      window:
        any:
          - saw: { keys: sensor:boiler, sameAs: XRANGE sensor:boiler 1893972540000 1893972600000, secret: true }
          - saw: { keys: sensor:boiler, sameAs: XREVRANGE sensor:boiler 1893972600000 1893972540000, secret: true }
          - saw: { keys: sensor:boiler, sameAs: XREAD COUNT 7 STREAMS sensor:boiler 1893972530000, secret: true }
      intact: { run: XLEN sensor:boiler, is: 1440 }
    solution: |
      XRANGE sensor:boiler 1893972540000 1893972600000
    others:
      - |
        XREVRANGE sensor:boiler 1893972600000 - COUNT 7
    mistakes:
      sixty-milliseconds:
        when: { saw: { keys: sensor:boiler, sameAs: XRANGE sensor:boiler 1893972599940 1893972600000 } }
        answer: |
          XRANGE sensor:boiler 1893972599940 1893972600000
      too-wide:
        when: { saw: { keys: sensor:boiler, includes: [1893972530000-0, 1893972600000-0] } }
        answer: |
          XRANGE sensor:boiler - 1893972600000
      nothing:
        when: { saw: { keys: sensor:boiler, is: [] } }
        answer: |
          XRANGE sensor:boiler 1893972600000 1893972540000

  catch-up-and-follow:
    clients: 2
    setup: |
      XADD sensor:lab 1893974360000-0 temp 20.1
      XADD sensor:lab 1893974370000-0 temp 20.4
      XADD sensor:lab 1893974380000-0 temp 22.8
      XADD sensor:lab 1893974390000-0 temp 24.9
    checks:
      caught-up:
        any:
          - saw:
              {
                client: 2,
                keys: sensor:lab,
                secret: true,
                is: [[sensor:lab, [&first [1893974380000-0, [temp, 22.8]], &second [1893974390000-0, [temp, 24.9]]]]],
              }
          - saw: { client: 2, keys: sensor:lab, is: [*first, *second] }
          - all:
              - saw: { client: 2, keys: sensor:lab, is: [[sensor:lab, [*first]]] }
              - saw: { client: 2, keys: sensor:lab, is: [[sensor:lab, [*second]]] }
      followed: { saw: { client: 2, keys: sensor:lab, waited: true, includes: [temp, 26.5] } }
    solution: |
      :client 2
      XREAD STREAMS sensor:lab 1893974370000-0
      XREAD BLOCK 0 STREAMS sensor:lab 1893974390000-0
      :client 1
      XADD sensor:lab * temp 26.5
    others:
      - |
        :client 2
        XRANGE sensor:lab (1893974370000-0 +
        XREAD BLOCK 60000 STREAMS sensor:lab $
        :client 1
        XADD sensor:lab * temp 26.5
      - |
        :client 2
        XREAD COUNT 1 BLOCK 0 STREAMS sensor:lab 1893974370000-0
        XREAD COUNT 1 BLOCK 0 STREAMS sensor:lab 1893974380000-0
        XREAD COUNT 1 BLOCK 0 STREAMS sensor:lab 1893974390000-0
        :client 1
        XADD sensor:lab * temp 26.5
    mistakes:
      never-waited:
        when:
          all:
            - { run: XRANGE sensor:lab - +, includes: 26.5 }
            - not: { saw: { client: 2, waited: true, includes: 26.5 } }
        answer: |
          XADD sensor:lab * temp 26.5
          :client 2
          XREAD BLOCK 0 STREAMS sensor:lab 1893974370000-0
      skipped:
        when:
          all:
            - saw: { client: 2, waited: true, includes: 26.5 }
            - not: { saw: { client: 2, includes: 22.8 } }
        answer: |
          :client 2
          XREAD BLOCK 0 STREAMS sensor:lab $
          :client 1
          XADD sensor:lab * temp 26.5
      read-again:
        when:
          all:
            - saw: { client: 2, includes: 20.4 }
            - not: { saw: { client: 2, is: [[sensor:lab, [*first, *second]]] } }
        answer: |
          :client 2
          XREAD STREAMS sensor:lab 0

  keep-an-hour:
    setup: *boiler
    checks:
      old-gone:
        all:
          - { run: XLEN sensor:boiler, between: [0, 360] }
          - { run: XRANGE sensor:boiler - 1893970799999 COUNT 1, is: [] }
      hour-kept:
        all:
          - { run: XLEN sensor:boiler, between: [360, 1440] }
          - { run: XRANGE sensor:boiler 1893970800000 + COUNT 1, includes: 1893970800000-0 }
          - { run: XREVRANGE sensor:boiler + - COUNT 1, includes: 1893974390000-0 }
    solution: |
      XTRIM sensor:boiler MINID 1893970800000
    others:
      - |
        XTRIM sensor:boiler MAXLEN 360
    mistakes:
      too-much:
        when: { run: XLEN sensor:boiler, between: [0, 359] }
        answer: |
          XTRIM sensor:boiler MINID 1893974396400
      nothing-removed:
        when:
          all:
            - { run: XLEN sensor:boiler, is: 1440 }
            - saw: { keys: sensor:boiler, is: 0 }
        answer: |
          XTRIM sensor:boiler MAXLEN 3600
      some-left:
        when: { run: XLEN sensor:boiler, between: [361, 1439] }
        answer: |
          XTRIM sensor:boiler MAXLEN ~ 360
