chapter: atomicity
order: 50
minutes: 11
glossary:
  - term: { en: pipeline, ko: 파이프라인 }
    meaning:
      en: Commands sent without waiting for each reply, so that they share a round trip. It is not atomic.
      ko: 응답을 하나씩 기다리지 않고 연달아 보내 왕복을 줄이는 명령 묶음입니다. 원자적이지 않습니다.
exercises:
  where-time-goes:
    kind: choose
    setup: &products ":bulk 100 HSET product:{n} stock {n}"
    right: [together]
  load-stock:
    kind: code
    setup: *products
  cut-pipeline:
    kind: code
    setup: MSET points:ada 100 points:bob 100
  pipeline-promises:
    kind: choose
    multiple: true
    right: [in-order, goes-on]
