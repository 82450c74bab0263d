chapter: first-steps
order: 10
minutes: 8
glossary:
  - term: { en: key, ko: 키 }
    meaning:
      en: The unique name under which Redis keeps a value.
      ko: Redis가 값을 보관할 때 붙이는 고유한 이름입니다.
  - term: { en: string, ko: 문자열 }
    meaning:
      en: "The simplest type: a run of bytes that Redis does not interpret, up to 512 MB by default."
      ko: Redis가 내용을 해석하지 않는 바이트열로, 기본 한도가 512MB인 가장 단순한 자료형입니다.
  - term: { en: client, ko: 클라이언트 }
    meaning:
      en: One connection to Redis, or the program or library that holds it.
      ko: Redis에 맺은 연결 하나, 또는 그 연결을 가진 프로그램이나 라이브러리입니다.
  - term: { en: nil, ko: nil }
    meaning:
      en: The reply that means no value, as for a key that does not exist.
      ko: 없는 키를 읽었을 때처럼 값이 없음을 뜻하는 응답입니다.
exercises:
  first-key:
    checks:
      stored: { run: EXISTS name, is: 1 }
      read:
        all:
          - { run: EXISTS name, is: 1 }
          - any: [{ saw: { keys: name, sameAs: GET name } }, { saw: { keys: name, sameAs: MGET name } }]
    solution: |
      SET name Ada
      GET name
    others:
      - |
        set name "김 민지"
        mget name
    mistakes:
      capitals:
        when:
          all:
            - { run: EXISTS name, is: 0 }
            - { run: EXISTS NAME Name, between: [1, 2] }
        answer: |
          SET NAME Ada
          GET NAME
      two-words:
        when:
          all:
            - { run: EXISTS name, is: 0 }
            - saw: { keys: name, error: ERR syntax }
        answer: |
          SET name Ada Lovelace

  store-json:
    checks:
      json:
        any:
          - { run: GET product:7, is: '{"name":"Green tea","price":4500}' }
          - { run: GET product:7, matches: '\s*\{\s*"name"\s*:\s*"Green tea"\s*,\s*"price"\s*:\s*4500\s*\}\s*' }
          - { run: GET product:7, matches: '\s*\{\s*"price"\s*:\s*4500\s*,\s*"name"\s*:\s*"Green tea"\s*\}\s*' }
    solution: |
      SET product:7 '{"name":"Green tea","price":4500}'
    others:
      - |
        SET product:7 "{\"name\": \"Green tea\", \"price\": 4500}"
      - |
        SET product:7 '{"price":4500,"name":"Green tea"}'
    mistakes:
      single-inside:
        when: { run: GET product:7, matches: ".*'name'.*" }
        answer: |
          SET product:7 "{'name':'Green tea','price':4500}"
      quotes-dropped:
        when: { run: GET product:7, matches: '[^"]*name[^"]*' }
        answer: |
          SET product:7 "{name:Green tea,price:4500}"

  length-in-bytes:
    kind: predict
    lines: |
      SET nickname "민지 Kim"
      STRLEN nickname

  name-the-keys:
    setup: |
      MSET user:7:name Ada order:5:status delivered
    checks:
      stored: { run: MGET order:7:status order:8:status, is: [paid, shipped] }
      together:
        saw: { keys: [user:7:name, order:7:status, order:8:status], includes: [Ada, paid, shipped] }
    solution: |
      MSET order:7:status paid order:8:status shipped
      MGET user:7:name order:7:status order:8:status
    others:
      - |
        SET order:8:status shipped
        SET order:7:status paid
        MGET order:8:status order:7:status user:7:name
    mistakes:
      no-field:
        when:
          all:
            - { run: EXISTS order:7 order:8, between: [1, 2] }
            - { run: EXISTS order:7:status order:8:status, is: 0 }
        answer: |
          MSET order:7 paid order:8 shipped
      keys-then-values:
        when: { run: GET order:7:status, is: order:8:status }
        answer: |
          MSET order:7:status order:8:status paid shipped
      one-by-one:
        when:
          all:
            - { run: MGET order:7:status order:8:status, is: [paid, shipped] }
            - saw: { keys: order:7:status, is: paid }
        answer: |
          MSET order:7:status paid order:8:status shipped
          GET user:7:name
          GET order:7:status
          GET order:8:status

  claim-handles:
    clients: 2
    setup: |
      MSET handle:neo user:3 handle:sky user:19
    checks:
      claimed: { run: GET handle:fox, is: user:42 }
      owners-kept:
        always: { run: MGET handle:neo handle:sky, is: [user:3, user:19] }
      refused:
        all:
          - saw: { keys: handle:neo, writes: true }
          - saw: { keys: handle:sky, writes: true }
    solution: |
      SET handle:neo user:42 NX
      SET handle:sky user:42 NX
      SET handle:fox user:42 NX
    others:
      - |
        SET handle:neo user:42 NX GET
        SET handle:sky user:42 NX GET
        SET handle:fox user:42 NX GET
      - |
        GET handle:neo
        SETNX handle:fox user:42
        SETNX handle:neo user:42
        SETNX handle:sky user:42
    mistakes:
      stolen:
        when:
          any:
            - { event: [set, del], key: handle:neo }
            - { event: [set, del], key: handle:sky }
        answer: |
          SET handle:neo user:42
      looked-first:
        when:
          all:
            - { run: GET handle:fox, is: user:42 }
            - saw: { keys: handle:neo, is: user:3 }
        answer: |
          GET handle:neo
          GET handle:sky
          GET handle:fox
          SET handle:fox user:42
