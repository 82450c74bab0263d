chapter: data-types
order: 10
minutes: 10
glossary:
  - term: { en: list, ko: 리스트 }
    meaning:
      en: A sequence of strings that is quick to push to and pop from at both ends.
      ko: 양 끝에서 빠르게 넣고 꺼낼 수 있는, 순서가 있는 문자열의 모음입니다.
  - term: { en: queue, ko: 큐 }
    meaning:
      en: A list used so that the first item in is the first out.
      ko: 먼저 넣은 항목을 먼저 꺼내는 구조입니다.
  - term: { en: stack, ko: 스택 }
    meaning:
      en: A list used so that the last item in is the first out.
      ko: 나중에 넣은 항목을 먼저 꺼내는 구조입니다.
  - term: { en: polling, ko: 폴링 }
    meaning:
      en: Asking again and again whether something has arrived.
      ko: 새 데이터가 왔는지 반복해서 물어보는 방식입니다.
  - term: { en: blocking command, ko: 블로킹 명령 }
    meaning:
      en: A command that makes its own client wait for data or a timeout, while others are served.
      ko: 데이터가 오거나 타임아웃이 될 때까지 그 클라이언트만 기다리게 하는 명령입니다.
exercises:
  jump-the-queue:
    setup: |
      :bulk 200 RPUSH emails receipt:{n}
    checks:
      newsletter: { run: LINDEX emails -1, is: newsletter }
      sent:
        all:
          - any: [{ saw: { keys: emails, is: password-reset } }, { saw: { keys: emails, includes: password-reset } }]
          - { event: lpop, key: emails }
          - { run: LPOS emails password-reset, is: null }
          - { run: LINDEX emails 0, is: receipt:2 }
          - not: &overtaken { once: { run: LRANGE emails 0 1, is: [password-reset, receipt:2] } }
      rest-waiting: { run: LLEN emails, is: 200 }
    solution: |
      RPUSH emails newsletter
      LPUSH emails password-reset
      LPOP emails
      LPOP emails
    others:
      - |
        LPUSH emails password-reset
        RPUSH emails newsletter
        LPOP emails 2
    mistakes:
      wrong-end:
        when: { event: rpop, key: emails }
        answer: |
          RPUSH emails newsletter
          LPUSH emails password-reset
          RPOP emails 2
      urgent-waits:
        when: { run: LPOS emails password-reset, between: [100, 1000] }
        answer: |
          RPUSH emails newsletter password-reset
          LPOP emails 2
      only-looked:
        when:
          all:
            - { run: LLEN emails, is: 202 }
            - saw: { keys: emails, includes: password-reset }
        answer: |
          RPUSH emails newsletter
          LPUSH emails password-reset
          LRANGE emails 0 1
      receipt-first:
        when: *overtaken
        answer: |
          RPUSH emails newsletter
          LPOP emails
          LPUSH emails password-reset
          LPOP emails

  both-ends:
    kind: predict
    lines: |
      LPUSH letters a b c
      RPUSH letters d
      LPOP letters
      LRANGE letters 0 -1

  cap-the-feed:
    setup: |
      :bulk 5000 LPUSH feed:7 post:{n}
    checks:
      newest: { run: LRANGE feed:7 0 1, is: [post:5001, post:5000] }
      capped:
        all:
          - { run: LLEN feed:7, is: 100 }
          - { run: LINDEX feed:7 -1, is: post:4902 }
    solution: |
      LPUSH feed:7 post:5001
      LTRIM feed:7 0 99
    others:
      - |
        RPOP feed:7 4901
        LPUSH feed:7 post:5001
    mistakes:
      kept-oldest:
        when:
          all:
            - { run: LPOS feed:7 post:5000, is: null }
            - { run: LINDEX feed:7 -1, is: post:1 }
        answer: |
          LPUSH feed:7 post:5001
          LTRIM feed:7 -100 -1
      pushed-right:
        when: { event: rpush, key: feed:7 }
        answer: |
          RPUSH feed:7 post:5001
          LTRIM feed:7 0 99
      one-too-many:
        when: { run: LLEN feed:7, is: 101 }
        answer: |
          LPUSH feed:7 post:5001
          LTRIM feed:7 0 100

  wait-for-work:
    clients: 2
    checks:
      woken:
        saw: { client: 2, waited: true, keys: [jobs:high, jobs:low], includes: [jobs:low, resize:7] }
      taken:
        all:
          - { event: [lpush, rpush], key: jobs:low }
          - { run: EXISTS jobs:low, is: 0 }
    solution: |
      :client 2
      BLPOP jobs:high jobs:low 0
      :client 1
      RPUSH jobs:low resize:7
    others:
      - |
        :client 2
        BLMPOP 60 2 jobs:high jobs:low LEFT
        :client 1
        :wait 5s
        LPUSH jobs:low resize:7
    mistakes:
      pushed-first:
        when: { saw: { client: 2, waited: false, includes: [jobs:low, resize:7] } }
        answer: |
          RPUSH jobs:low resize:7
          :client 2
          BLPOP jobs:high jobs:low 0
      one-queue:
        when: { saw: { client: 2, waited: true, includes: [jobs:low, resize:7] } }
        answer: |
          :client 2
          BLPOP jobs:low 0
          :client 1
          RPUSH jobs:low resize:7
      polled:
        when: { saw: { client: 2, keys: jobs:low, is: resize:7 } }
        answer: |
          :client 2
          LPOP jobs:low
          :client 1
          RPUSH jobs:low resize:7
          :client 2
          LPOP jobs:low
