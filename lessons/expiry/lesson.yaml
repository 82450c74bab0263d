chapter: first-steps
order: 20
minutes: 9
glossary:
  - term: { en: TTL (time to live), ko: TTL }
    meaning:
      en: The time that a key or a hash field has left before it expires.
      ko: 키나 해시 필드가 만료되기까지 남은 시간입니다.
  - term: { en: expiry, ko: 만료 }
    meaning:
      en: The removal of a key or a hash field because its TTL has run out.
      ko: TTL이 다 되어 키나 해시 필드가 사라지는 것입니다.
exercises:
  token-with-ttl:
    checks:
      value: { run: GET token:9f2c, is: user:42 }
      lifetime: { run: TTL token:9f2c, between: [1740, 1800] }
      no-gap:
        all:
          - { run: EXISTS token:9f2c, is: 1 }
          - always: { not: { run: TTL token:9f2c, is: -1 } }
    solution: |
      SET token:9f2c user:42 EX 1800
    others:
      - |
        SETEX token:9f2c 1800 user:42
      - |
        SET token:9f2c user:42 PX 1800000
      - |
        MULTI
        SET token:9f2c user:42
        EXPIRE token:9f2c 1800
        EXEC
    mistakes:
      no-ttl:
        when: { run: TTL token:9f2c, is: -1 }
        answer: |
          SET token:9f2c user:42
      two-steps:
        when: { once: { run: TTL token:9f2c, is: -1 } }
        answer: |
          SET token:9f2c user:42
          EXPIRE token:9f2c 1800
      minutes:
        when: { run: TTL token:9f2c, between: [0, 30] }
        answer: |
          SET token:9f2c user:42 EX 30

  ttl-after-set:
    kind: predict
    lines: |
      SET token:77aa user:7 EX 600
      SET token:77aa user:7:admin
      TTL token:77aa

  promote-session:
    setup: |
      SET session:42 role=member EX 1800
      :wait 1043s
    checks:
      value: { run: GET session:42, is: role=admin }
      deadline: { run: EXPIRETIME session:42, between: [1893976185, 1893976215] }
    solution: |
      SET session:42 role=admin KEEPTTL
    others:
      - |
        TTL session:42
        SET session:42 role=admin EX 757
    mistakes:
      plain-set:
        when: { run: TTL session:42, is: -1 }
        answer: |
          SET session:42 role=admin
      fresh-ttl:
        when: { run: EXPIRETIME session:42, between: [1893976216, 9000000000] }
        answer: |
          SET session:42 role=admin EX 1800

  find-immortal:
    setup: |
      SET token:a1 user:1 EX 1500
      SET token:b2 user:2
      SET token:c3 user:3 EX 1200
      SET token:d4 user:4
      SET token:e5 user:5 EX 900
    checks:
      leaked-gone:
        all:
          - { event: expired, key: token:b2 }
          - { event: expired, key: token:d4 }
          - { run: EXISTS token:b2 token:d4, is: 0 }
      others-intact:
        all:
          - { run: EXPIRETIME token:a1, between: [1893975899, 1893975901] }
          - { run: EXPIRETIME token:c3, between: [1893975599, 1893975601] }
          - { run: EXPIRETIME token:e5, between: [1893975299, 1893975301] }
    solution: |
      TTL token:a1
      TTL token:b2
      TTL token:c3
      TTL token:d4
      TTL token:e5
      EXPIRE token:b2 60
      EXPIRE token:d4 60
      :wait 61s
    others:
      - |
        EXPIRE token:a1 5 NX
        EXPIRE token:b2 5 NX
        EXPIRE token:c3 5 NX
        EXPIRE token:d4 5 NX
        EXPIRE token:e5 5 NX
        :wait 10s
    mistakes:
      deleted:
        when:
          any:
            - { event: del, key: token:b2 }
            - { event: del, key: token:d4 }
        answer: |
          DEL token:b2 token:d4
      touched-others:
        when:
          any:
            - { event: [expire, del], key: token:a1 }
            - { event: [expire, del], key: token:c3 }
            - { event: [expire, del], key: token:e5 }
        answer: |
          EXPIRE token:a1 60
          EXPIRE token:b2 60
          EXPIRE token:c3 60
          EXPIRE token:d4 60
          EXPIRE token:e5 60
          :wait 61s
      waited-too-long:
        when: { event: expired, key: token:e5 }
        answer: |
          EXPIRE token:b2 1800
          EXPIRE token:d4 1800
          :wait 31m
      not-yet:
        when:
          all:
            - { run: TTL token:b2, between: [0, 800] }
            - { run: TTL token:d4, between: [0, 800] }
        answer: |
          EXPIRE token:b2 60
          EXPIRE token:d4 60
