chapter: atomicity
order: 20
minutes: 11
glossary:
  - term: { en: read-modify-write, ko: 읽고 고쳐 쓰기 (read-modify-write) }
    meaning:
      en: Reading a value, changing it in the application and writing it back. Another write can fall in between.
      ko: 값을 읽어 애플리케이션에서 고친 뒤 다시 쓰는 방식입니다. 그 사이에 다른 쓰기가 끼어들 수 있습니다.
  - term: { en: idempotent, ko: 멱등 }
    meaning:
      en: Leaving the same state whether it is done once or several times.
      ko: 한 번 실행하든 여러 번 실행하든 결과 상태가 같은 성질입니다.
exercises:
  lose-a-friend:
    clients: 2
    setup: SET friend:123 ana
    checks:
      both-read: &overlapped
        once:
          all:
            - &both-saw-ana
              all:
                - any:
                    - saw: { client: 1, keys: friend:123, is: ana }
                    - saw: { client: 1, keys: friend:123, is: [ana] }
                - any:
                    - saw: { client: 2, keys: friend:123, is: ana }
                    - saw: { client: 2, keys: friend:123, is: [ana] }
            - always: { run: GET friend:123, is: ana }
      both-wrote:
        all:
          - { event: [set, append], key: friend:123, by: 1 }
          - { event: [set, append], key: friend:123, by: 2 }
          - once: { run: GET friend:123, is: "ana,ben" }
          - once: { run: GET friend:123, is: "ana,cho" }
      one-lost: { run: GET friend:123, matches: "ana,(ben|cho)" }
    solution: |
      GET friend:123
      :client 2
      GET friend:123
      SET friend:123 ana,cho
      :client 1
      SET friend:123 ana,ben
    others:
      - |
        :client 2
        MGET friend:123
        :client 1
        GET friend:123
        SET friend:123 "ana,ben"
        :client 2
        SET friend:123 "ana,cho"
    mistakes:
      took-turns:
        when: { run: GET friend:123, matches: "ana,(ben,cho|cho,ben)" }
        answer: |
          GET friend:123
          SET friend:123 ana,ben
          :client 2
          GET friend:123
          SET friend:123 ana,ben,cho
      put-back:
        when: { all: [*both-saw-ana, { not: *overlapped }] }
        answer: |
          GET friend:123
          SET friend:123 ana,ben
          SET friend:123 ana
          :client 2
          GET friend:123
          SET friend:123 ana,cho
      never-read:
        when:
          all:
            - once: { run: GET friend:123, is: "ana,ben" }
            - once: { run: GET friend:123, is: "ana,cho" }
        answer: |
          SET friend:123 ana,ben
          :client 2
          SET friend:123 ana,cho

  what-closes-the-gap:
    kind: choose
    workloads:
      popular:
        rate: 1500
        durationMs: 100
        mix: [{ call: 'addFriend("9", "f{n}")', writes: true }]
    right: [one-command]

  friend-list:
    kind: code

  sent-twice:
    kind: choose
    multiple: true
    options:
      rpush: |
        RPUSH k ben
        RPUSH k ben
      sadd: |
        SADD k ben
        SADD k ben
      incr: |
        INCR k
        INCR k
      zincrby: |
        ZINCRBY k 1 ben
        ZINCRBY k 1 ben
      hset: |
        HSET k ben 1
        HSET k ben 1
    checks:
      as-if-once:
        any:
          - { run: LLEN k, is: 1 }
          - { run: SCARD k, is: 1 }
          - { run: GET k, is: 1 }
          - { run: ZSCORE k ben, is: 1 }
          - { run: HGETALL k, fields: { ben: 1 } }
