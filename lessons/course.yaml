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
      - expiry
