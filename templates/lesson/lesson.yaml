chapter: __CHAPTER__
order: __ORDER__
minutes: 5
# Each exercise here has its words in the Markdown file, under the same id.
exercises:
  __LESSON__-store:
    checks:
      stored: { run: GET code:42, is: 481516 }
      expires: { run: TTL code:42, between: [50, 60] }
    solution: |
      SET code:42 481516 EX 60
    others: # right answers that work differently
      - |
        SET code:42 481516
        EXPIRE code:42 60
    mistakes: # on failure, the first whose `when` holds is explained
      no-ttl:
        when: { run: TTL code:42, is: -1 }
        answer: |
          SET code:42 481516

  __LESSON__-overwrite:
    kind: predict # the lab knows the answer: the reply to the last line
    lines: |
      SET code:7 1111 EX 60
      SET code:7 2222
      TTL code:7
