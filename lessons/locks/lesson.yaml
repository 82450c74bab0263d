chapter: atomicity
order: 60
minutes: 12
glossary:
  - term: { en: distributed lock, ko: 분산 락 }
    meaning:
      en: A key that one process at a time may hold, so that instances take turns at some work.
      ko: 한 번에 한 프로세스만 가질 수 있는 키입니다. 여러 인스턴스가 어떤 작업을 차례로 하게 만듭니다.
  - term: { en: lease, ko: 리스 (lease) }
    meaning:
      en: The time for which a lock is granted. When it ends, the holder is not told.
      ko: 락이 유효한 기간입니다. 기간이 끝나도 보유자에게 알려 주지 않습니다.
  - term: { en: fencing token, ko: 펜싱 토큰 }
    meaning:
      en: A number that rises with each grant of a lock, so that a store can refuse an earlier holder's writes.
      ko: 락을 내줄 때마다 커지는 번호입니다. 저장소는 이를 보고 이전 보유자의 쓰기를 거부합니다.
exercises:
  free-the-wrong-lock:
    kind: order
    options:
      b-takes: SET lock:bill B NX PX 5000
      a-releases: DEL lock:bill
      c-takes: SET lock:bill C NX PX 5000
      a-takes: SET lock:bill A NX PX 5000
      time-passes: ":wait 6s"
    checks:
      each-in-turn:
        all:
          - once: { run: GET lock:bill, is: A }
          - once: { run: GET lock:bill, is: B }
          - { run: GET lock:bill, is: C }
      a-ran-out:
        once:
          all:
            - { event: expired, key: lock:bill }
            - { run: GET lock:bill, is: B }
            - not: { event: del, key: lock:bill }
      b-was-freed: { event: del, key: lock:bill }

  lock:
    kind: code

  outlive-the-lease:
    instances: 2
    database:
      schema: |
        CREATE TABLE accounts (id INTEGER PRIMARY KEY, balance INTEGER);
        INSERT INTO accounts VALUES (1, 100), (2, 100)
    checks:
      both-confirmed: { run: LRANGE receipts:1 0 -1, members: [10, 20] }
      one-lost:
        any:
          - { sql: SELECT balance FROM accounts WHERE id = 1, is: 110 }
          - { sql: SELECT balance FROM accounts WHERE id = 1, is: 120 }
      lock-untouched:
        all:
          - { event: expired, key: lock:account:1 }
          - not: { event: [set, del, expire, rename_from], key: lock:account:1, by: learner }
          - not: { event: [rpush, lpush], key: receipts:1, by: learner }
    solution: |
      :call A deposit(1, 10) &
      :wait 100ms
      :freeze A
      :wait 6s
      :call B deposit(1, 20)
      :thaw A
      :wait 1s
    others:
      - |
        :call B deposit(1, 20) &
        :wait 300ms
        :freeze B 10s
        :wait 7s
        :call A deposit(1, 10)
        :wait 5s
    mistakes:
      took-turns:
        when: { sql: SELECT balance FROM accounts WHERE id = 1, is: 130 }
        answer: |
          :call A deposit(1, 10)
          :freeze A
          :wait 6s
          :call B deposit(1, 20)
      still-paused:
        when:
          all:
            - { event: expired, key: lock:account:1 }
            - { run: LLEN receipts:1, is: 1 }
        answer: |
          :call A deposit(1, 10) &
          :wait 100ms
          :freeze A
          :wait 6s
          :call B deposit(1, 20)

  what-stops-a-late-write:
    kind: choose
    instances: 2
    database:
      schema: |
        CREATE TABLE accounts (id INTEGER PRIMARY KEY, balance INTEGER, fence INTEGER);
        INSERT INTO accounts VALUES (1, 100, 0)
    right: [store-checks]
