chapter: messaging
order: 30
minutes: 12
glossary:
  - term: { en: consumer group, ko: 컨슈머 그룹 }
    meaning:
      en: Readers that share a stream's entries. Redis remembers the group's place, and who holds what.
      ko: 스트림의 엔트리를 나눠 읽는 컨슈머의 모임입니다. 어디까지 읽었고 누가 무엇을 맡았는지 Redis가 기억합니다.
  - term: { en: pending entry, ko: 펜딩 엔트리 }
    meaning:
      en: An entry that was given to a consumer, and has not been acknowledged with `XACK`.
      ko: 컨슈머에게 전달되었지만 아직 `XACK`로 처리 완료가 확인되지 않은 엔트리입니다.
exercises:
  share-orders:
    setup: |
      :bulk 30 XADD orders {n} order o{n}
      :bulk 2 XADD returns {n} order r{n}
    checks:
      from-the-start: { run: XPENDING orders packers, includes: [1-0] }
      shared: { run: XPENDING orders packers, is: [5, 1-0, 5-0, ada, 2, bob, 3] }
    solution: |
      XGROUP CREATE orders packers 0
      XREADGROUP GROUP packers ada COUNT 2 STREAMS orders >
      XREADGROUP GROUP packers bob COUNT 3 STREAMS orders >
    others:
      - |
        XGROUP CREATE orders packers $
        XGROUP SETID orders packers 0
        XREADGROUP GROUP packers bob COUNT 1 STREAMS orders >
        XREADGROUP GROUP packers ada COUNT 2 STREAMS orders >
        XREADGROUP GROUP packers bob COUNT 2 STREAMS orders >
    mistakes:
      took-all:
        when: { run: XPENDING orders packers, includes: [30-0] }
        answer: |
          XGROUP CREATE orders packers 0
          XREADGROUP GROUP packers ada STREAMS orders >
      skipped-backlog:
        when:
          all:
            - { run: XINFO GROUPS orders, includes: [packers, 30-0] }
        answer: |
          XGROUP CREATE orders packers $
          XREADGROUP GROUP packers ada COUNT 2 STREAMS orders >

  after-the-ack:
    kind: predict
    setup: |
      :bulk 2 XADD returns {n} order r{n}
      XGROUP CREATE returns clerks 0
      XREADGROUP GROUP clerks ada STREAMS returns >
    lines: |
      XADD gifts 1 order g1
      XADD gifts 2 order g2
      XADD gifts 3 order g3
      XGROUP CREATE gifts wrappers 0
      XREADGROUP GROUP wrappers ada COUNT 2 STREAMS gifts >
      XACK gifts wrappers 1-0 2-0
      XLEN gifts

  claim-the-orphans:
    setup: |
      :bulk 30 XADD orders {n} order o{n}
      XGROUP CREATE orders packers 0
      XREADGROUP GROUP packers bob COUNT 4 STREAMS orders >
      XACK orders packers 2-0
      XCLAIM orders packers bob 0 1-0 3-0 4-0 IDLE 7200000 JUSTID
      XREADGROUP GROUP packers ada COUNT 2 STREAMS orders >
    checks:
      claimed: { run: XPENDING orders packers - 4-0 10 cho, includes: [1-0, 3-0, 4-0] }
      rest-alone:
        all:
          - { run: XPENDING orders packers - + 10 ada, includes: [5-0, 6-0] }
          - { run: XPENDING orders packers, is: [5, 1-0, 6-0, ada, 2, cho, 3] }
    solution: |
      XAUTOCLAIM orders packers cho 3600000 0
    others:
      - |
        XPENDING orders packers IDLE 3600000 - + 10
        XCLAIM orders packers cho 3600000 1-0 3-0 4-0
    mistakes:
      robbed-the-living:
        when: { run: XPENDING orders packers - + 10 cho, includes: [5-0] }
        answer: |
          XAUTOCLAIM orders packers cho 0 0
      new-entries:
        when: { run: XPENDING orders packers - + 10 cho, includes: [7-0] }
        answer: |
          XREADGROUP GROUP packers cho COUNT 3 STREAMS orders >
      acknowledged:
        when: { run: XPENDING orders packers, is: [2, 5-0, 6-0, ada, 2] }
        answer: |
          XACK orders packers 1-0 3-0 4-0

  group-worker:
    kind: code
    setup: XGROUP CREATE orders packers 0 MKSTREAM
    database:
      schema: CREATE TABLE packed (name TEXT)
