chapter: operations
order: 50
minutes: 10
glossary:
  - term: { en: RSS (resident set size), ko: RSS }
    meaning:
      en: The RAM that the operating system has given to a process, whether or not the process is using all of it.
      ko: 프로세스가 실제로 쓰는지와 상관없이 운영체제가 그 프로세스에 내준 물리 메모리의 양입니다.
  - term: { en: fragmentation, ko: 단편화 }
    meaning:
      en: Free gaps between live values, which the process holds but cannot give back to the operating system.
      ko: 살아 있는 값 사이에 빈틈이 생겨, 쓰지 않는 메모리를 운영체제에 돌려주지 못하는 상태입니다.
exercises:
  which-delete-frees:
    kind: choose
    setup: |
      :bulk 25000 SET item:{n} {bytes:1000}
      :traffic start shop
      :wait 10s
    workloads: &shop
      shop:
        rate: 50
        keys: { count: 25000 }
        mix: [{ send: "GET item:{key}" }]
    options:
      unlink: |
        :bulk 40000 UNLINK item:{random:25000}
        :wait 20s
      oldest: |
        :bulk 20000 DEL item:{n}
        :wait 20s
      purge: |
        :bulk 40000 DEL item:{random:25000}
        MEMORY PURGE
        :wait 20s
    checks:
      returned: &returned { info: used_memory_rss, between: [1, 30000000] }

  fill-the-holes:
    kind: choose
    host: &host { ramMb: 50 }
    setup: &fragmented |
      CONFIG SET maxmemory 32mb
      :bulk 25000 SET item:{n} {bytes:1000}
      :bulk 40000 DEL item:{random:25000}
      :traffic start shop
      :wait 10s
    workloads: *shop
    options:
      smaller: ":bulk 35000 SET new:{n} {bytes:500}"
      larger: ":bulk 4500 SET new:{n} {bytes:4000}"
      same: ":bulk 17500 SET new:{n} {bytes:1000}"
    checks:
      alive: { run: EXISTS new:4500, is: 1 }

  defragment:
    host: *host
    setup: *fragmented
    workloads: *shop
    checks:
      returned: *returned
      intact: &intact
        all:
          - { run: DBSIZE, between: [4800, 1000000] }
          - { info: used_memory, between: [5000000, 1000000000] }
          - { not: { any: [{ happened: flush }, { happened: restart }] } }
    solution: |
      CONFIG SET activedefrag yes
      CONFIG SET active-defrag-ignore-bytes 5mb
      :wait 30s
    others:
      - |
        CONFIG SET active-defrag-ignore-bytes 1mb active-defrag-cycle-min 10 activedefrag yes
        :wait 10s
        MEMORY PURGE
        CONFIG SET activedefrag no
    mistakes:
      emptied:
        when: { not: *intact }
        answer: |
          :restart
      below-threshold:
        when:
          all:
            - { setting: activedefrag, is: "yes" }
            - { setting: active-defrag-ignore-bytes, between: [11000000, 1000000000000] }
        answer: |
          CONFIG SET activedefrag yes
          :wait 30s
      not-yet:
        when: { setting: activedefrag, is: "yes" }
        answer: |
          CONFIG SET activedefrag yes active-defrag-ignore-bytes 5mb

  read-the-ratio:
    kind: choose
    right: [after-cleanup]
