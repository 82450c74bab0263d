chapter: recipes
order: 30
minutes: 10
exercises:
  search-again:
    kind: predict
    database:
      schema: |
        CREATE TABLE searches (user_id INTEGER, term TEXT, at INTEGER);
        INSERT INTO searches VALUES
          (7, 'map', 1), (7, 'boots', 2), (7, 'rope', 3), (7, 'stove', 4),
          (7, 'tent', 5), (7, 'lamp', 6), (7, 'tent', 7), (7, 'tent', 8);
    lines: |
      ZADD searches:8 1 tent
      ZADD searches:8 2 stove
      ZADD searches:8 3 lamp
      ZADD searches:8 4 tent
      ZADD searches:8 5 rope
      ZRANGE searches:8 0 2 REV

  repair-the-history:
    setup: |
      :bulk 300 ZADD searches:9 {n} old-{n}
      ZADD searches:9 501 map 502 boots 503 rope 504 stove 505 tent
    checks:
      five: { run: ZRANGE searches:9 0 5 REV, is: [kayak, tent, stove, rope, boots] }
      in-place: { event: [del, rename_to, zrangestore], key: "searches:9", atMost: 0 }
    solution: |
      ZADD searches:9 600 kayak
      ZREMRANGEBYRANK searches:9 0 -6
    others:
      - |
        ZREMRANGEBYSCORE searches:9 -inf 501
        ZADD searches:9 600 kayak
    mistakes:
      emptied:
        when: { event: [del, rename_to, zrangestore], key: "searches:9" }
        answer: |
          DEL searches:9
          ZADD searches:9 502 boots 503 rope 504 stove 505 tent 600 kayak
      kept-the-oldest:
        when:
          all:
            - { run: ZSCORE searches:9 tent, is: null }
            - { run: ZSCORE searches:9 old-1, is: 1 }
        answer: |
          ZADD searches:9 600 kayak
          ZREMRANGEBYRANK searches:9 5 -1
      one-only:
        when:
          all:
            - { event: zremrangebyrank, key: "searches:9" }
            - { run: ZCARD searches:9, between: [7, 400] }
        answer: |
          ZADD searches:9 600 kayak
          ZREMRANGEBYRANK searches:9 -6 -6
      off-by-one:
        when:
          any:
            - { run: ZCARD searches:9, is: 4 }
            - { run: ZCARD searches:9, is: 6 }
        answer: |
          ZADD searches:9 600 kayak
          ZREMRANGEBYRANK searches:9 0 -5

  recent-searches:
    kind: code

  review-the-history:
    kind: choose
    multiple: true
    right: [short, idle]
