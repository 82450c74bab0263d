chapter: recipes
order: 70
minutes: 12
glossary:
  - term: { en: fan-out, ko: 팬아웃 }
    meaning:
      en: Copying one write to many places, such as a post to each follower's timeline.
      ko: 게시물을 모든 팔로워의 타임라인에 넣는 것처럼, 쓰기 하나를 여러 곳에 복사하는 것입니다.
exercises:
  deliver-to-the-active:
    setup: |
      :bulk 499 RPUSH timeline:{n}7 898 899
      RPUSH timeline:1 898 899
      RPUSH timeline:5000 898 899
      RPUSH timeline:5001 897
    checks:
      delivered:
        all:
          - { run: LRANGE timeline:1 0 -1, is: [898, 899, 900] }
          - { run: LRANGE timeline:2537 0 -1, is: [898, 899, 900] }
          - { run: LRANGE timeline:4107 0 -1, is: [898, 899, 900] }
          - { run: LRANGE timeline:5000 0 -1, is: [898, 899, 900] }
      nobody-else:
        all:
          - { run: EXISTS timeline:2 timeline:2538 timeline:4999, is: 0 }
          - { run: LLEN timeline:5001, is: 1 }
    solution: |
      :bulk 5000 RPUSHX timeline:{n} 900
    others:
      - |
        EVAL "for id = 1, 5000 do local key = 'timeline:' .. id if redis.call('EXISTS', key) == 1 then redis.call('RPUSH', key, 900) end end" 0
    mistakes:
      woke-the-idle:
        when: { run: EXISTS timeline:2, is: 1 }
        answer: |
          :bulk 5000 RPUSH timeline:{n} 900
      wrong-end:
        when: { run: LINDEX timeline:1 0, is: 900 }
        answer: |
          :bulk 5000 LPUSHX timeline:{n} 900

  emptied-timeline:
    kind: predict
    lines: |
      RPUSH timeline:8 41
      RPUSHX timeline:8 42
      LPOP timeline:8 2
      RPUSHX timeline:8 43
      RPUSHX timeline:8 44
      LLEN timeline:8

  home-timeline:
    kind: code
    database:
      schema: |
        CREATE TABLE posts (id INTEGER PRIMARY KEY, author INTEGER);
        CREATE TABLE follows (follower INTEGER, author INTEGER);
        INSERT INTO posts VALUES (1, 100), (2, 100), (3, 100);
        INSERT INTO follows VALUES (1, 100), (2, 100), (3, 200);
