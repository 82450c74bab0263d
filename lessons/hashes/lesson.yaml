chapter: data-types
order: 20
minutes: 10
glossary:
  - term: { en: hash, ko: 해시 }
    meaning:
      en: A type that holds named fields, each with a string value, under one key.
      ko: 키 하나 아래에 필드와 문자열 값의 쌍을 보관하는 자료형입니다.
  - term: { en: field, ko: 필드 }
    meaning:
      en: The name of one value inside a hash or a stream entry.
      ko: 해시나 스트림 엔트리 안에서 값 하나를 가리키는 이름입니다.
exercises:
  json-to-hash:
    setup: |
      SET user:42 '{"name":"Mina Park","city":"Daegu","plan":"free"}'
    checks:
      is-hash: { run: TYPE user:42, is: hash }
      fields: { run: HGETALL user:42, fields: { name: Mina Park, city: Daegu, plan: free } }
    solution: |
      GET user:42
      DEL user:42
      HSET user:42 name "Mina Park" city Daegu plan free
    others:
      - |
        HMSET new plan free city Daegu name 'Mina Park'
        RENAME new user:42
    mistakes:
      still-a-string:
        when:
          all:
            - { run: TYPE user:42, is: string }
            - saw: { keys: user:42, error: WRONGTYPE }
        answer: |
          HSET user:42 name "Mina Park" city Daegu plan free
      json-in-a-field:
        when: { run: HVALS user:42, matches: '\{.*' }
        answer: |
          DEL user:42
          HSET user:42 data '{"name":"Mina Park","city":"Daegu","plan":"free"}'
      half-a-name:
        when: { run: HGET user:42 name, is: Mina }
        answer: |
          DEL user:42
          HSET user:42 name Mina city Daegu plan free

  edit-the-cart:
    setup: |
      HSET cart:7 tea 2 mug 1 spoon 4 tray 1
    checks:
      contents: { run: HGETALL cart:7, fields: { tea: 5, spoon: 3, tray: 1 } }
      no-overwrite: { event: [hset, del], key: cart:7, atMost: 0 }
    solution: |
      HINCRBY cart:7 tea 3
      HINCRBY cart:7 spoon -1
      HDEL cart:7 mug
    others:
      - |
        HINCRBY cart:7 mug -1
        HDEL cart:7 mug
        3 HINCRBY cart:7 tea 1
        HINCRBY cart:7 spoon -1
    mistakes:
      overwrote:
        when: { event: [hset, del], key: cart:7 }
        answer: |
          HSET cart:7 tea 5 spoon 3
          HDEL cart:7 mug
      zero-stays:
        when: { run: HGET cart:7 mug, is: 0 }
        answer: |
          HINCRBY cart:7 tea 3
          HINCRBY cart:7 spoon -1
          HINCRBY cart:7 mug -1

  hash-after-ttl:
    kind: predict
    lines: |
      HSET user:9 name Dan code 481516
      EXPIRE user:9 60
      :wait 45s
      HSET user:9 city Jeju
      :wait 20s
      HLEN user:9

  resend-the-code:
    setup: |
      HSET user:42 name Mina city Daegu code 111111
      HEXPIRE user:42 40 FIELDS 1 code
    checks:
      code: { run: HGET user:42 code, is: 902210 }
      lifetime: { run: HTTL user:42 FIELDS 1 code, between: [270, 300] }
      profile-stays:
        all:
          - { run: HMGET user:42 name city, is: [Mina, Daegu] }
          - { run: TTL user:42, is: -1 }
          - { run: HTTL user:42 FIELDS 2 name city, is: [-1, -1] }
    solution: |
      HSET user:42 code 902210
      HEXPIRE user:42 300 FIELDS 1 code
    others:
      - |
        HSETEX user:42 EX 300 FIELDS 1 code 902210
    mistakes:
      whole-key:
        when: { run: TTL user:42, between: [0, 1000000] }
        answer: |
          HSET user:42 code 902210
          EXPIRE user:42 300
      ttl-cleared:
        when: { run: HTTL user:42 FIELDS 1 code, is: [-1] }
        answer: |
          HEXPIRE user:42 300 FIELDS 1 code
          HSET user:42 code 902210
