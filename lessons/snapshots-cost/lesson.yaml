chapter: operations
order: 70
minutes: 11
glossary:
  - term: { en: fork, ko: fork }
    meaning:
      en: Making a child process that sees its parent's memory as it was at that instant.
      ko: 그 순간의 부모 메모리를 그대로 보는 자식 프로세스를 만드는 것입니다.
  - term: { en: copy-on-write, ko: Copy-on-Write }
    meaning:
      en: Parent and child share each page of memory until one of them changes it. Then it exists twice.
      ko: 부모와 자식이 메모리 페이지를 공유하다가, 한쪽이 바꾸는 순간 그 페이지를 복사하는 방식입니다.
  - term: { en: OOM killer, ko: OOM killer }
    meaning:
      en: The part of Linux that kills a process when the host has no memory left. Not Redis's own OOM error.
      ko: 호스트의 메모리가 바닥나면 프로세스를 강제 종료하는 Linux의 기능입니다. Redis의 OOM 오류와는 다릅니다.
# Filler would compress to almost nothing, which real values do not, so compression is off.
exercises:
  snapshot-under-traffic:
    kind: choose
    multiple: true
    setup: |
      CONFIG SET rdbcompression no
      :bulk 5000 SET product:{n} {bytes:10000}
      :traffic start shop
      :wait 2s
    workloads:
      shop:
        rate: 1000
        timeoutMs: 50
        keys: { count: 5000 }
        mix: [{ weight: 9, send: "GET product:{key}" }, { send: "INCR views:{key}" }]
    options:
      other-client: |
        :client 2
        SAVE
        :wait 2s
      background: |
        BGSAVE
        :wait 2s
      rule: |
        CONFIG SET save "1 1"
        :wait 2s
      pause: |
        CLIENT PAUSE 500 WRITE
        SAVE
        :wait 2s
    checks:
      saved: { info: rdb_saves, between: [1, 1000] }
      unnoticed: { metric: timeouts, of: shop, between: [0, 0] }

  import-and-save:
    modelOnly: The host is small
    host: { ramMb: 80 }
    setup: |
      CONFIG SET rdbcompression no
      :bulk 5000 SET product:{n} {bytes:10000}
      CONFIG SET save "60 500"
      SAVE
      :wait 2m
    workloads:
      import:
        rate: 20000
        durationMs: 250
        keys: { count: 5000, pattern: sequential }
        mix: [{ send: "SET product:{key} new:{bytes:9996}" }]
    checks:
      imported:
        all:
          - { metric: errors, of: import, between: [0, 0] }
          - { metric: timeouts, of: import, between: [0, 0] }
          - { run: "GETRANGE product:5000 0 3", is: "new:" }
      saved:
        all:
          - { metric: requests, of: import, between: [1, 100000] }
          - { info: rdb_changes_since_last_save, is: 0 }
      rule: { setting: save, is: 60 500 }
      uncompressed: { not: { once: { setting: rdbcompression, is: "yes" } } }
      stayed-up: { not: { any: [{ happened: restart }, { happened: flush }] } }
    solution: |
      CONFIG SET save ""
      :traffic import
      BGSAVE
      :wait 1s
      CONFIG SET save "60 500"
    others:
      - |
        BGSAVE
        :wait 1s
        :traffic import
        :wait 70s
    mistakes:
      compressed:
        when: { once: { setting: rdbcompression, is: "yes" } }
        answer: |
          CONFIG SET rdbcompression yes
          :traffic import
          BGSAVE
          :wait 1s
      killed:
        when:
          any:
            - { metric: errors, of: import, code: ECONNRESET, between: [1, 100000] }
            - { metric: errors, of: import, code: ECONNREFUSED, between: [1, 100000] }
        answer: |
          BGSAVE
          :traffic import
      rule-off:
        when:
          all:
            - { metric: errors, of: import, between: [0, 0] }
            - { info: rdb_changes_since_last_save, is: 0 }
            - not: { setting: save, is: 60 500 }
        answer: |
          CONFIG SET save ""
          :traffic import
          BGSAVE
          :wait 1s
      unsaved:
        when:
          all:
            - { metric: errors, of: import, between: [0, 0] }
            - { info: rdb_changes_since_last_save, between: [1, 10000000] }
        answer: |
          CONFIG SET save ""
          :traffic import
          CONFIG SET save "60 500"

  out-of-misconf:
    modelOnly: The disk is small
    diskMb: 8
    setup: |
      CONFIG SET save "60 500" rdbcompression no
      :bulk 2000 RPUSH orders order:{n}
      SAVE
      :bulk 1000 RPUSH orders late-order:{n}
      :bulk 3000 RPUSH debug:requests {bytes:10000}
      BGSAVE
      :wait 1s
    checks:
      saved:
        all:
          - { info: rdb_last_bgsave_status, is: ok }
          - { info: rdb_saves, between: [2, 100000] }
      orders:
        all:
          - { run: LLEN orders, between: [3000, 3100] }
          - { run: LINDEX orders 2999, is: "late-order:1000" }
          - not: { any: [{ happened: restart }, { happened: flush }] }
      guarded:
        all:
          - { setting: stop-writes-on-bgsave-error, is: "yes" }
          - { setting: save, is: 60 500 }
    solution: |
      CONFIG SET stop-writes-on-bgsave-error no
      UNLINK debug:requests
      BGSAVE
      :wait 1s
      CONFIG SET stop-writes-on-bgsave-error yes
    others:
      - |
        CONFIG SET save ""
        LTRIM debug:requests -10 -1
        CONFIG SET save "60 500"
        :wait 70s
    mistakes:
      restarted:
        when: { happened: restart }
        answer: |
          :restart
      silenced:
        when:
          all:
            - { info: rdb_last_bgsave_status, is: err }
            - { run: LLEN debug:requests, between: [3000, 100000] }
            - any: [{ setting: stop-writes-on-bgsave-error, is: "no" }, { setting: save, is: "" }]
        answer: |
          CONFIG SET stop-writes-on-bgsave-error no
      left-off:
        when:
          all:
            - { info: rdb_last_bgsave_status, is: ok }
            - any: [{ setting: stop-writes-on-bgsave-error, is: "no" }, { setting: save, is: "" }]
        answer: |
          CONFIG SET stop-writes-on-bgsave-error no
          DEL debug:requests
          SAVE
