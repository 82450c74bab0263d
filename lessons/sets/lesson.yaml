chapter: data-types
order: 30
minutes: 9
glossary:
  - term: { en: set, ko: Set (집합) }
    meaning:
      en: A collection of distinct strings in no particular order.
      ko: 중복과 순서가 없는 문자열의 모음입니다.
  - term: { en: member, ko: 멤버 }
    meaning:
      en: One element of a set or a sorted set.
      ko: Set이나 Sorted Set의 원소 하나입니다.
exercises:
  fix-the-tags:
    setup: |
      SADD post:7:tags reids database "open source"
    checks:
      tags: { run: SMEMBERS post:7:tags, members: [redis, database, open source, cache] }
    solution: |
      SMEMBERS post:7:tags
      SREM post:7:tags reids
      SADD post:7:tags redis cache database
    others:
      - |
        DEL post:7:tags
        SADD post:7:tags cache "open source" database redis
    mistakes:
      one-member:
        when:
          any:
            - { run: "SISMEMBER post:7:tags cache,database", is: 1 }
            - { run: "SISMEMBER post:7:tags cache,", is: 1 }
            - { run: "SISMEMBER post:7:tags redis,", is: 1 }
            - { run: 'SISMEMBER post:7:tags "cache database"', is: 1 }
        answer: |
          SADD post:7:tags cache, database
      typo-stays:
        when: { run: SMISMEMBER post:7:tags redis reids, is: [1, 1] }
        answer: |
          SADD post:7:tags redis cache database

  count-new-members:
    kind: predict
    lines: |
      SADD raffle ada bob
      SADD raffle bob cho Ada cho

  common-friends:
    setup: |
      :bulk 3000 SADD friends:mina user:{random:10000}
      :bulk 3000 SADD friends:joon user:{random:10000}
    checks:
      common:
        all:
          - { run: SCARD common:mina:joon, sameAs: SINTERCARD 2 friends:mina friends:joon }
          - { run: SCARD common:mina:joon, sameAs: SINTERCARD 3 common:mina:joon friends:mina friends:joon }
      intact:
        all:
          - {
              event:
                &changes [
                  sadd,
                  srem,
                  spop,
                  del,
                  sinterstore,
                  sunionstore,
                  sdiffstore,
                  copy_to,
                  rename_from,
                  rename_to,
                  expire,
                ],
              key: friends:mina,
              atMost: 0,
            }
          - { event: *changes, key: friends:joon, atMost: 0 }
    solution: |
      SINTERSTORE common:mina:joon friends:mina friends:joon
    others:
      - |
        SDIFFSTORE only-mina friends:mina friends:joon
        SDIFFSTORE common:mina:joon friends:mina only-mina
    mistakes:
      overwrote-a-source:
        when:
          any:
            - { event: *changes, key: friends:mina }
            - { event: *changes, key: friends:joon }
        answer: |
          SINTERSTORE friends:mina friends:joon common:mina:joon
      everyone:
        when: { run: SCARD common:mina:joon, between: [3000, 10000] }
        answer: |
          SUNIONSTORE common:mina:joon friends:mina friends:joon
      not-stored:
        when:
          all:
            - { run: EXISTS common:mina:joon, is: 0 }
            - saw: { keys: [friends:mina, friends:joon] }
        answer: |
          SINTER friends:mina friends:joon

  suggest-songs:
    setup: |
      :bulk 3000 SADD songs:ada song:{random:10000}
      :bulk 3000 SADD songs:bob song:{random:10000}
      :bulk 3000 SADD songs:cho song:{random:10000}
    checks:
      from-friends:
        all:
          - { run: SCARD suggest:ada, is: 3361 }
          - { run: SINTERCARD 2 suggest:ada songs:bob, is: 1929 }
          - { run: SINTERCARD 2 suggest:ada songs:cho, is: 1939 }
      all-new:
        all:
          - { run: EXISTS suggest:ada, is: 1 }
          - { run: SINTERCARD 2 suggest:ada songs:ada, is: 0 }
      intact:
        all:
          - { event: *changes, key: songs:ada, atMost: 0 }
          - { event: *changes, key: songs:bob, atMost: 0 }
          - { event: *changes, key: songs:cho, atMost: 0 }
    solution: |
      SUNIONSTORE suggest:ada songs:bob songs:cho
      SDIFFSTORE suggest:ada suggest:ada songs:ada
    others:
      - |
        SDIFFSTORE a songs:bob songs:ada
        SDIFFSTORE b songs:cho songs:ada
        SUNIONSTORE suggest:ada a b
    mistakes:
      overwrote-a-source:
        when:
          any:
            - { event: *changes, key: songs:ada }
            - { event: *changes, key: songs:bob }
            - { event: *changes, key: songs:cho }
        answer: |
          SUNIONSTORE songs:bob songs:cho
      backwards:
        when:
          all:
            - { run: EXISTS suggest:ada, is: 1 }
            - { run: SCARD suggest:ada, sameAs: SINTERCARD 2 suggest:ada songs:ada }
        answer: |
          SDIFFSTORE suggest:ada songs:ada songs:bob songs:cho
      already-liked:
        when: { run: SINTERCARD 2 suggest:ada songs:ada, between: [1, 10000] }
        answer: |
          SUNIONSTORE suggest:ada songs:bob songs:cho
      too-few:
        when: { run: SCARD suggest:ada, between: [1, 2500] }
        answer: |
          SDIFFSTORE suggest:ada songs:bob songs:cho songs:ada
