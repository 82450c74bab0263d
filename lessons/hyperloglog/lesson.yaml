chapter: data-types
order: 60
minutes: 10
glossary:
  - term: { en: HyperLogLog, ko: HyperLogLog }
    meaning:
      en: A structure of at most about 12 KB that estimates how many different values it has seen.
      ko: 최대 약 12KB로 서로 다른 값의 개수를 추정하는 자료 구조입니다.
  - term: { en: standard error, ko: 표준 오차 }
    meaning:
      en: "The typical size of an estimate's miss, not its limit: 0.81% for a HyperLogLog."
      ko: 추정값이 통상 벗어나는 정도로, 상한은 아니며 HyperLogLog에서는 0.81%입니다.
exercises:
  count-a-million:
    checks:
      fed: { run: PFCOUNT uv:mon, between: [970000, 1030000] }
      counted: { saw: { keys: uv:mon, between: [970000, 1030000] } }
      weighed: { saw: { keys: uv:mon, between: [12000, 20000], secret: true } }
    solution: |
      :bulk 1000000 PFADD uv:mon visitor:{n}
      PFCOUNT uv:mon
      STRLEN uv:mon
    others:
      - |
        :bulk 500000 PFADD uv:mon phone:{n}
        :bulk 500000 PFADD uv:mon laptop:{n}
        STRLEN uv:mon
        PFCOUNT uv:mon
    mistakes:
      same-visitor:
        when: { run: PFCOUNT uv:mon, is: 1 }
        answer: |
          :bulk 1000 PFADD uv:mon visitor:n
      too-few:
        when: { run: PFCOUNT uv:mon, between: [2, 969999] }
        answer: |
          :bulk 100000 PFADD uv:mon visitor:{n}

  trust-the-estimate:
    kind: choose
    multiple: true
    right: [dashboard, ceiling]

  merge-the-days:
    setup: |
      :bulk 30000 PFADD uv:mon visitor:{random:60000}
      :bulk 30000 PFADD uv:tue visitor:{random:60000}
      :bulk 30000 PFADD uv:wed visitor:{random:60000}
    checks:
      merged:
        all:
          - { run: PFCOUNT uv:week, sameAs: PFCOUNT uv:mon uv:tue uv:wed }
          - { run: PFCOUNT uv:week, sameAs: PFCOUNT uv:week uv:mon uv:tue uv:wed }
      intact:
        all:
          - { event: &changes [pfadd, set, del, rename_from, expire], key: uv:mon, atMost: 0 }
          - { event: *changes, key: uv:tue, atMost: 0 }
          - { event: *changes, key: uv:wed, atMost: 0 }
    solution: |
      PFMERGE uv:week uv:mon uv:tue uv:wed
    others:
      - |
        COPY uv:mon uv:week
        PFMERGE uv:week uv:tue
        PFMERGE uv:week uv:wed
    mistakes:
      into-a-day:
        when:
          any:
            - { event: *changes, key: uv:mon }
            - { event: *changes, key: uv:tue }
            - { event: *changes, key: uv:wed }
        answer: |
          PFMERGE uv:mon uv:tue uv:wed uv:week
      added-names:
        when: { run: PFCOUNT uv:week, between: [1, 3] }
        answer: |
          PFADD uv:week uv:mon uv:tue uv:wed
      stored-a-number:
        when: { run: GET uv:week, matches: '\d+' }
        answer: |
          SET uv:week 70000

  who-was-there:
    kind: choose
    multiple: true
    setup: |
      :bulk 200 PFADD clinic patient{n}@example.com
      PFADD clinic joon@example.com sora@example.com
    options:
      mina: |
        COPY clinic guess
        PFADD guess mina@example.com
      joon: |
        COPY clinic guess
        PFADD guess joon@example.com
      hana: |
        COPY clinic guess
        PFADD guess hana@example.com
      yuri: |
        COPY clinic guess
        PFADD guess yuri@example.com
      sora: |
        COPY clinic guess
        PFADD guess sora@example.com
    checks:
      known: { saw: { keys: guess, is: 0 } }
