chapter: data-types
order: 90
minutes: 10
glossary:
  - term: { en: encoding, ko: 인코딩 }
    meaning:
      en: How Redis lays a value out in memory. One data type has several, chosen by size and content.
      ko: Redis가 값을 메모리에 배치하는 방식입니다. 같은 자료형이라도 크기와 내용에 따라 달라집니다.
exercises:
  weigh-three-ways:
    checks:
      bitmap:
        all:
          - { run: BITCOUNT by-bit, is: 50000 }
          - saw: { keys: by-bit, between: [6260, 20000], secret: true }
      estimate:
        all:
          - { run: PFCOUNT by-estimate, between: [48500, 51500] }
          - saw: { keys: by-estimate, between: [12310, 20000], secret: true }
    solution: |
      :bulk 50000 SETBIT by-bit {n} 1
      :bulk 50000 PFADD by-estimate {n}
      MEMORY USAGE by-bit
      MEMORY USAGE by-estimate
    others:
      - |
        :bulk 50000 PFADD by-estimate user:{n}
        MEMORY USAGE by-estimate SAMPLES 0
        SETBIT by-bit 50000 1
        :bulk 49999 SETBIT by-bit {n} 1
        MEMORY USAGE by-bit SAMPLES 0
    mistakes:
      too-few:
        when:
          any:
            - { run: BITCOUNT by-bit, between: [1, 49999] }
            - { run: PFCOUNT by-estimate, between: [1, 48499] }
        answer: |
          :bulk 5000 SETBIT by-bit {n} 1
      only-length:
        when:
          any:
            - all:
                - saw: { keys: by-bit, is: 6251 }
                - not: { saw: { keys: by-bit, between: [6260, 20000] } }
            - all:
                - saw: { keys: by-estimate, is: 12304 }
                - not: { saw: { keys: by-estimate, between: [12310, 20000] } }
        answer: |
          :bulk 50000 SETBIT by-bit {n} 1
          STRLEN by-bit

  few-and-scattered:
    kind: choose
    options:
      bitmap: |
        :bulk 1000 SETBIT page {n}0000 1
        :bulk 1000 SETBIT page {n}0000 1
        BITCOUNT page
      hyperloglog: |
        :bulk 1000 PFADD page {n}0000
        :bulk 1000 PFADD page {n}0000
        PFCOUNT page
      set: |
        :bulk 1000 SADD page {n}0000
        :bulk 1000 SADD page {n}0000
        SCARD page
      list: |
        :bulk 1000 RPUSH page {n}0000
        :bulk 1000 RPUSH page {n}0000
        LLEN page
    checks:
      exact: { saw: { keys: page, is: 1000 } }
      small: { run: MEMORY USAGE page SAMPLES 0, between: [1, 100000] }

  shrink-the-set:
    setup: |
      :bulk 480 SADD testers {random:30000}
      SADD testers 31007 31512 31999 undefined
    checks:
      kept:
        all:
          - { run: SCARD testers, is: 482 }
          - { run: SMISMEMBER testers 31007 31512 31999 undefined, is: [1, 1, 1, 0] }
      small: { run: MEMORY USAGE testers SAMPLES 0, between: [1, 2000] }
    solution: |
      SREM testers undefined
      SUNIONSTORE testers testers
    others:
      - |
        SADD junk undefined
        SDIFFSTORE clean testers junk
        RENAME clean testers
    mistakes:
      lost-ids:
        when: { run: SCARD testers, between: [0, 481] }
        answer: |
          DEL testers
      still-there:
        when:
          all:
            - { run: SISMEMBER testers undefined, is: 1 }
            - { event: [sunionstore, sinterstore, sdiffstore, rename_to], key: testers }
        answer: |
          SUNIONSTORE testers testers
      not-rebuilt:
        when:
          all:
            - { run: SISMEMBER testers undefined, is: 0 }
            - { run: OBJECT ENCODING testers, is: hashtable }
        answer: |
          SREM testers undefined

  review-the-designs:
    kind: choose
    multiple: true
    right: [due, audit]
