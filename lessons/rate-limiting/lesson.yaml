chapter: recipes
order: 50
minutes: 12
glossary:
  - term: { en: fixed window, ko: 고정 윈도 }
    meaning:
      en: A rate limit that counts within set periods, and starts from zero in each.
      ko: 정해진 구간마다 0부터 다시 세는 요청 제한 방식입니다.
  - term: { en: sliding window, ko: 슬라이딩 윈도 }
    meaning:
      en: A rate limit that counts back from the present moment.
      ko: 현재 시점부터 일정 시간을 거슬러 올라가며 세는 요청 제한 방식입니다.
exercises:
  beat-the-window:
    checks:
      twenty: { once: { run: ZCARD served, between: [20, 1000] } }
      fair:
        all:
          - { event: &counter [set, del, incrby, expire, rename_from], key: "rate:ana", by: learner, atMost: 0 }
          - { event: &log [zadd, zincr, rename_to, copy_to], key: served, by: learner, atMost: 0 }
    solution: |
      :wait 115s
      :call send(10)
      :wait 6s
      :call send(10)
    others:
      - |
        :wait 177s
        :call send(4)
        :call send(30)
        :wait 5s
        :call send(30)
    mistakes:
      tampered:
        when:
          any:
            - { event: *counter, key: "rate:ana", by: learner }
            - { event: *log, key: served, by: learner }
        answer: |
          :call send(10)
          DEL rate:ana
          :call send(10)
      too-far-apart:
        when: { event: zadd, key: served, atLeast: 2 }
        answer: |
          :call send(10)
          :wait 61s
          :call send(10)

  count-the-log:
    kind: predict
    lines: |
      ZADD log:ben 5000 5000
      ZADD log:ben 42000 42000
      ZADD log:ben 42000 42000
      ZADD log:ben 42000 42000
      ZADD log:ben 69000 69000
      ZREMRANGEBYSCORE log:ben -inf 10000
      ZCARD log:ben

  rate-limit:
    kind: code

  choose-a-limiter:
    kind: choose
    multiple: true
    right: [quota, outage]
