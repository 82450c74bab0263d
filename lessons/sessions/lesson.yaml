chapter: recipes
order: 60
minutes: 12
glossary:
  - term: { en: sliding expiry, ko: 슬라이딩 만료 }
    meaning:
      en: A TTL that starts again with each use, so that only idle keys expire.
      ko: 사용할 때마다 TTL을 다시 시작해서, 쓰지 않는 키만 만료되게 하는 방식입니다.
exercises:
  renew-with-a-cap:
    setup: |
      HSET session:9f2c user ana endsAt 1894010400
      EXPIRE session:9f2c 420
      HSET session:71ab user ben endsAt 1893975600
      EXPIRE session:71ab 480
    checks:
      ana: { run: TTL session:9f2c, between: [1740, 1800] }
      ben: { run: EXPIRETIME session:71ab, between: [1893975540, 1893975600], secret: true }
      intact:
        all:
          - { run: HGETALL session:9f2c, fields: { user: ana, endsAt: 1894010400 } }
          - { run: HGETALL session:71ab, fields: { user: ben, endsAt: 1893975600 } }
    solution: |
      HGET session:9f2c endsAt
      HGET session:71ab endsAt
      EXPIRE session:9f2c 1800
      EXPIREAT session:71ab 1893975600
    others:
      - |
        EXPIRE session:71ab 1800
        EXPIREAT session:71ab 1893975600 LT
        PEXPIRE session:9f2c 1800000
    mistakes:
      past-the-cap:
        when: { run: EXPIRETIME session:71ab, between: [1893975601, 9999999999] }
        answer: |
          EXPIRE session:9f2c 1800
          EXPIRE session:71ab 1800
      idle-too-long:
        when: { run: TTL session:9f2c, between: [1801, 9999999999] }
        answer: |
          EXPIREAT session:9f2c 1894010400
          EXPIREAT session:71ab 1893975600

  stay-logged-out:
    kind: choose
    multiple: true
    options:
      expire: |
        HSET s user ana
        DEL s
        EXPIRE s 1800
      last-seen: |
        HSET s user ana
        DEL s
        MULTI
        HSET s lastSeen 1893974400
        EXPIRE s 1800
        EXEC
      keep-ttl: |
        SET s ana EX 1800
        DEL s
        SET s ana KEEPTTL
      if-exists: |
        SET s ana EX 1800
        DEL s
        SET s ana EX 1800 XX
    checks:
      gone: { run: EXISTS s, is: 0 }

  log-out-everywhere:
    kind: code
