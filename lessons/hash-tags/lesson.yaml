chapter: cluster
order: 30
minutes: 12
glossary:
  - term: { en: hash tag, ko: 해시 태그 }
    meaning:
      en: The part of a key in braces, which alone decides its slot. Keys with the same tag stay together.
      ko: 키에서 중괄호로 감싼 부분으로, 이 부분만으로 슬롯이 정해집니다. 태그가 같은 키는 항상 함께 있습니다.
  - term: { en: hot slot, ko: 핫 슬롯 }
    meaning:
      en: A slot that gets a large part of a cluster's traffic. It can be moved, but not divided.
      ko: 클러스터 트래픽의 큰 부분이 몰리는 슬롯입니다. 옮길 수는 있어도 나눌 수는 없습니다.
exercises:
  which-pairs:
    kind: choose
    multiple: true
    topology: cluster
    layout: &masters { replicas: 0 }
    followRedirects: true
    options:
      same-prefix: MGET user:7:name user:7:email
      tag-anywhere: MGET name:{7} {7}:email
      tag-differs: MGET {user:7}:name user:{7}:email
      second-tag: MGET {name}:{7} {email}:{7}
      tag-is-key: MGET user:7 {user:7}:email
    checks:
      answered: { not: { saw: { error: CROSSSLOT } } }

  back-up-the-cart:
    topology: cluster
    layout: *masters
    followRedirects: true
    setup: ":bulk 200 SADD cart:42 item:{n}"
    checks:
      copied:
        all:
          # Only the first that fails is shown, so the name comes last.
          - { run: DBSIZE, between: [2, 100000] }
          - any:
              - { saw: { keys: [cart:42], writes: true, between: [1, 200] } }
              - &stored { event: [copy_to, sunionstore, sinterstore, sdiffstore], key: "{cart:42}:backup" }
          - any: [{ saw: { keys: [cart:42, "{cart:42}:backup"], writes: true, between: [1, 200] } }, *stored]
          - { run: "SCARD {cart:42}:backup", is: 200 }
      kept: { run: SCARD cart:42, is: 200 }
    solution: |
      COPY cart:42 {cart:42}:backup
    others:
      - |
        redis-cli -p 7003
        SUNIONSTORE {cart:42}:backup cart:42
      - |
        EVAL "return redis.call('COPY', KEYS[1], KEYS[2])" 2 cart:42 {cart:42}:backup
    mistakes:
      renamed:
        when: { run: EXISTS cart:42, is: 0 }
        answer: |
          RENAME cart:42 {cart:42}:backup
      other-name:
        when:
          all:
            - { run: DBSIZE, on: 7003, between: [2, 100000] }
            - { saw: { keys: [cart:42], writes: true, between: [1, 200] } }
            - { run: "EXISTS {cart:42}:backup", is: 0 }
        answer: |
          COPY cart:42 backup:{cart:42}
      other-slot:
        when:
          any:
            - { saw: { keys: ["cart:42:backup"], error: CROSSSLOT } }
            - { saw: { keys: ["cart:{42}:backup"], error: CROSSSLOT } }
            - { saw: { keys: ["{cart}:42:backup"], error: CROSSSLOT } }
            - { saw: { keys: ["{cart:42:}backup"], error: CROSSSLOT } }
            - { saw: { keys: ["cart:42:{backup}"], error: CROSSSLOT } }
            - { saw: { keys: ["{cart:42:backup}"], error: CROSSSLOT } }
        answer: |
          COPY cart:42 cart:{42}:backup

  cool-it-down:
    kind: choose
    topology: cluster
    layout: *masters
    followRedirects: true
    setup: |
      :bulk 600 SET {shop}:points:{n} 100
    workloads:
      one-tag:
        rate: 600
        durationMs: 2000
        keys: { count: 600 }
        mix: [{ send: "GET {shop}:points:{key}" }]
    right: [per-user]

  earn-points:
    kind: code
    topology: cluster
    layout: *masters
    followRedirects: true
    instances: 2
