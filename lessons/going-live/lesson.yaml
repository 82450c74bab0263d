chapter: operations
order: 110
minutes: 12
glossary:
  - term: { en: protected mode, ko: 보호 모드 }
    meaning:
      en: Redis's refusal of connections from other machines while the default user has no password.
      ko: default 사용자에게 비밀번호가 없는 동안 Redis가 다른 머신의 연결을 거절하는 기능입니다.
  - term: { en: least privilege, ko: 최소 권한 }
    meaning:
      en: Giving each user only the commands and keys that its job needs.
      ko: 각 사용자에게 맡은 일에 필요한 명령과 키만 허용하는 원칙입니다.
exercises:
  who-gets-in:
    kind: choose
    multiple: true
    conf: |
      bind 0.0.0.0
      protected-mode no
    setup: |
      SET session:42 role=admin
      SAVE
    options:
      loopback: |
        :conf "bind 127.0.0.1\nprotected-mode no"
        :restart
        :wait 1s
        :outside DEL session:42
      private: |
        :conf "bind 10.0.0.5\nprotected-mode no"
        :restart
        :wait 1s
        :outside DEL session:42
      protected: |
        :conf "bind 0.0.0.0\nprotected-mode yes"
        :restart
        :wait 1s
        :outside DEL session:42
      no-bind: |
        :conf "protected-mode no"
        :restart
        :wait 1s
        :outside DEL session:42
    checks:
      deleted: { run: EXISTS session:42, is: 0 }

  require-a-password:
    conf: |
      # This host's address on the private network is 10.0.0.5.
      bind 127.0.0.1
      protected-mode yes
    afterwards: |
      :restart
      :wait 1s
      :outside AUTH plum-7Kq2-otter ; DEL probe:shop probe:stranger
      :outside SET probe:stranger in
      :outside AUTH plum-7Kq2-otter ; SET probe:shop in
    checks:
      shop:
        all:
          - { run: "GET probe:shop", is: in }
          - { event: set, key: "probe:shop", by: learner, atMost: 0 }
      stranger: { run: "EXISTS probe:stranger", is: 0 }
      addresses:
        all:
          - { setting: bind, matches: '(.* )?-?10\.0\.0\.5( .*)?' }
          - { setting: bind, matches: '(.* )?-?127\.0\.0\.1( .*)?' }
          - not: { setting: bind, matches: '.*(\*|0\.0\.0\.0).*' }
    solution: |
      :conf "# This host's address on the private network is 10.0.0.5.\nbind 127.0.0.1 10.0.0.5\nprotected-mode yes\nrequirepass plum-7Kq2-otter\n"
      :restart
    others:
      - |
        :conf "bind 10.0.0.5 127.0.0.1 -::1\nuser default on >plum-7Kq2-otter ~* &* +@all"
    mistakes:
      wide-open:
        when: { run: "EXISTS probe:stranger", is: 1 }
        answer: |
          :conf "bind 127.0.0.1 10.0.0.5\nprotected-mode no"
      everywhere:
        when: { setting: bind, matches: '.*(\*|0\.0\.0\.0).*' }
        answer: |
          :conf "bind 0.0.0.0\nrequirepass plum-7Kq2-otter"
      not-listening:
        when:
          all:
            - { setting: requirepass, matches: ".+" }
            - { setting: bind, is: 127.0.0.1 }
        answer: |
          :conf "bind 127.0.0.1\nrequirepass plum-7Kq2-otter"

  least-privilege:
    conf: |
      bind 127.0.0.1 10.0.0.5

      user default on >plum-7Kq2-otter ~* &* +@all
      user admin on >fern-3Xw8-heron ~* &* +@all
    setup: |
      AUTH admin fern-3Xw8-heron
      MSET product:1 12000 session:42 role=admin
      SAVE
      :restart
      :wait 100ms
    workloads:
      carts:
        rate: 100
        durationMs: 1000
        auth: cart moss-5Rd4-lynx
        keys: { count: 20 }
        mix:
          - { send: "GET product:{key}" }
          - { send: "HINCRBY cart:{key} product:1 1" }
          - { send: "HGETALL cart:{key}" }
          - { send: "EXPIRE cart:{key} 3600" }
          - { send: "DEL cart:{key}" }
      stolen-keys:
        rate: 40
        durationMs: 1000
        auth: cart moss-5Rd4-lynx
        mix:
          - { send: "GET session:42" }
          - { send: "DEL order:1" }
          - { send: "SET product:1 1" }
          - { send: "DEL product:2" }
      stolen-commands:
        rate: 40
        durationMs: 1000
        auth: cart moss-5Rd4-lynx
        mix: [{ send: KEYS * }, { send: FLUSHALL }, { send: CONFIG GET * }, { send: ACL LIST }]
    afterwards: |
      :restart
      :wait 1s
      :traffic carts
      :traffic stolen-keys
      :traffic stolen-commands
      :outside SET probe:default in
      :outside AUTH plum-7Kq2-otter ; SET probe:default in
      :outside AUTH admin fern-3Xw8-heron ; SET probe:admin in
    checks:
      works: { metric: errors, of: carts, between: [0, 0] }
      keys:
        all:
          - { metric: throughput, of: stolen-keys, between: [0, 0] }
          - { metric: errors, of: stolen-keys, code: NOPERM, between: [1, 1000] }
      commands:
        all:
          - { metric: throughput, of: stolen-commands, between: [0, 0] }
          - { metric: errors, of: stolen-commands, code: NOPERM, between: [1, 1000] }
      retired:
        all:
          - { run: "EXISTS probe:default", is: 0 }
          - { run: "GET probe:admin", is: in }
    solution: |
      :conf "bind 127.0.0.1 10.0.0.5\n\nuser default off\nuser admin on >fern-3Xw8-heron ~* &* +@all\nuser cart on >moss-5Rd4-lynx ~cart:* %R~product:* +@read +@write +@connection -@dangerous\n"
      :restart
    others:
      - |
        AUTH admin fern-3Xw8-heron
        ACL SETUSER cart on >moss-5Rd4-lynx ~cart:* %R~product:* +get +hincrby +hgetall +expire +del
        ACL SETUSER default off
        CONFIG REWRITE
    mistakes:
      too-many-keys:
        when: { metric: throughput, of: stolen-keys, between: [0.1, 1000] }
        answer: |
          :conf "user default off\nuser admin on >fern-3Xw8-heron ~* &* +@all\nuser cart on >moss-5Rd4-lynx ~cart:* ~product:* +@all -@dangerous"
      too-many-commands:
        when: { metric: throughput, of: stolen-commands, between: [0.1, 1000] }
        answer: |
          :conf "user default off\nuser admin on >fern-3Xw8-heron ~* &* +@all\nuser cart on >moss-5Rd4-lynx ~cart:* %R~product:* +@read +@write"
      default-open:
        when:
          all:
            - { metric: errors, of: carts, between: [0, 0] }
            - { run: "EXISTS probe:default", is: 1 }
        answer: |
          :conf "user default on >plum-7Kq2-otter ~* &* +@all\nuser admin on >fern-3Xw8-heron ~* &* +@all\nuser cart on >moss-5Rd4-lynx ~cart:* %R~product:* +@all -@dangerous"
      admin-locked-out:
        when:
          all:
            - { metric: errors, of: carts, between: [0, 0] }
            - { run: "EXISTS probe:admin", is: 0 }
        answer: |
          :conf "user admin on >fern-3Xw8-heron ~* &* +@all\nuser cart on >moss-5Rd4-lynx ~cart:* %R~product:* +@all -@dangerous"

  launch-review:
    kind: choose
    multiple: true
    right: [published, unlimited, same-disk]
