format: 1
id: keydojo
title: { en: Learn Redis by breaking it, ko: 직접 망가뜨리며 배우는 Redis }
chapters:
  - id: first-steps
    title: { en: First steps, ko: 첫걸음 }
    summary:
      en: Keys, expiry and counters, and when a shared store is worth the round trip.
      ko: 키와 만료, 카운터를 익히고 공유 저장소가 언제 필요한지 알아봅니다.
    lessons:
      - keys-and-strings
      - expiry
      - counters
      - why-redis
  - id: data-types
    title: { en: Data types, ko: 자료형 }
    summary:
      en: What each type is good at, what it costs, and where it catches people out.
      ko: 자료형마다 무엇을 잘하고, 비용은 얼마이며, 어디서 실수하기 쉬운지 알아봅니다.
    lessons:
      - lists
      - hashes
      - sets
      - sorted-sets
      - bitmaps
      - hyperloglog
      - streams
      - geo
