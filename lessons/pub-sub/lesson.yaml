chapter: messaging
order: 20
minutes: 9
glossary:
  - term: { en: Pub/Sub, ko: Pub/Sub (발행/구독) }
    meaning:
      en: Messages passed to every client that is subscribed at that moment, and stored nowhere.
      ko: 메시지를 그 순간 구독 중인 모든 클라이언트에 전달하고 어디에도 저장하지 않는 기능입니다.
  - term: { en: channel, ko: 채널 }
    meaning:
      en: A name that messages are published to. It is not a key, and needs no creating.
      ko: 메시지를 발행하는 대상의 이름입니다. 키가 아니며 따로 만들 필요가 없습니다.
exercises:
  open-a-room:
    clients: 3
    afterwards: |
      :client 4
      EVAL "for _, c in ipairs(ARGV) do redis.call('HSET', KEYS[1], c, redis.call('PUBLISH', c, 'test')) end" 1 listeners chat:lobby chat:help
    checks:
      lobby: { run: HGET listeners chat:lobby, is: 2 }
      help: { run: HGET listeners chat:help, is: 1 }
      published: { before: { saw: { client: 1, is: 2 } } }
    solution: |
      :client 2
      :cancel
      SUBSCRIBE chat:lobby
      :client 3
      SUBSCRIBE chat:lobby chat:help
      :client 1
      PUBLISH chat:lobby hello
    others:
      - |
        PUBLISH chat:lobby anyone?
        :client 3
        SUBSCRIBE chat:lobby
        :client 2
        SUBSCRIBE chat:help chat:lobby
        :client 1
        PUBLISH chat:lobby "hi there"
    mistakes:
      too-soon:
        when:
          all:
            - { run: HGETALL listeners, fields: { "chat:lobby": 2, "chat:help": 1 } }
        answer: |
          PUBLISH chat:lobby hello
          :client 2
          SUBSCRIBE chat:lobby
          :client 3
          SUBSCRIBE chat:lobby chat:help
      one-channel:
        when: { run: HGETALL listeners, fields: { "chat:lobby": 2, "chat:help": 0 } }
        answer: |
          :client 2
          SUBSCRIBE chat:lobby
          :client 3
          SUBSCRIBE chat:lobby
          :client 1
          PUBLISH chat:lobby hello

  moderate-rooms:
    clients: 3
    afterwards: |
      :client 4
      EVAL "for _, c in ipairs(ARGV) do redis.call('HSET', KEYS[1], c, redis.call('PUBLISH', c, 'test')) end" 1 listeners room:kr:music room:kr:7x room:us:music room:us:kr room:krypton:1 dm:kr:42
    checks:
      korean: { run: HMGET listeners room:kr:music room:kr:7x, is: [1, 1] }
      nothing-else:
        all:
          - { run: HGET listeners room:kr:music, between: [1, 9] }
          - { run: HMGET listeners room:us:music room:us:kr room:krypton:1 dm:kr:42, is: [0, 0, 0, 0] }
    solution: |
      :client 3
      PSUBSCRIBE room:kr:*
    others:
      - |
        :client 2
        PSUBSCRIBE room:kr:?*
    mistakes:
      too-wide:
        when: { not: { run: HMGET listeners room:us:music room:us:kr room:krypton:1 dm:kr:42, is: [0, 0, 0, 0] } }
        answer: |
          :client 3
          PSUBSCRIBE *:kr:*
      twice:
        when: { run: HGET listeners room:kr:music, between: [2, 9] }
        answer: |
          :client 3
          PSUBSCRIBE room:kr:* room:kr:m*
      not-a-pattern:
        when: { saw: { includes: [subscribe, "room:kr:*"] } }
        answer: |
          :client 3
          SUBSCRIBE room:kr:*

  miss-a-message:
    instances: 1
    setup: ":call joined()"
    afterwards: ":wait 1s"
    checks:
      gap:
        all:
          - { run: LRANGE screen:bob 0 -1, is: [one, three] }
          - not: { event: [rpush, lpush, lrem, linsert, lset], key: screen:bob, by: learner }
      unheard:
        all:
          - { event: incrby, key: connections:bob }
          - saw: { keys: to:bob, is: 0 }
    solution: |
      PUBLISH to:bob one
      :kill A
      PUBLISH to:bob two
      :restart A
      :wait 1s
      PUBLISH to:bob three
    others:
      - |
        PUBLISH to:bob one
        MULTI
        CLIENT KILL TYPE pubsub
        PUBLISH to:bob two
        EXEC
        :wait 5s
        PUBLISH to:bob three
    mistakes:
      all-arrived:
        when: { run: LPOS screen:bob two, between: [0, 100] }
        answer: |
          PUBLISH to:bob one
          :freeze A
          PUBLISH to:bob two
          :thaw A
          PUBLISH to:bob three
      still-down:
        when:
          all:
            - { run: LRANGE screen:bob 0 -1, is: [one] }
            - saw: { is: 0 }
        answer: |
          PUBLISH to:bob one
          :kill A
          PUBLISH to:bob two
          PUBLISH to:bob three

  fit-for-pub-sub:
    kind: choose
    multiple: true
    right: [typing, nudge]
