chapter: data-types
order: 80
minutes: 8
glossary:
  - term: { en: geospatial index, ko: 공간 인덱스 }
    meaning:
      en: A sorted set whose scores encode positions, so that it can be searched by distance.
      ko: 위치를 점수로 인코딩해 거리로 검색할 수 있게 한 Sorted Set입니다.
  - term: { en: geohash, ko: 지오해시 }
    meaning:
      en: One number that weaves together the bits of a longitude and a latitude.
      ko: 경도와 위도의 비트를 번갈아 엮어 만든 하나의 값입니다.
exercises:
  open-a-shop:
    setup: |
      GEOADD shops 127.0276 37.4979 gangnam
    checks:
      placed: { run: GEOSEARCH shops FROMLONLAT 127.1001 37.5133 BYRADIUS 20 m, includes: jamsil }
      measured: { saw: { keys: shops, between: [6.6, 6.65], secret: true } }
    solution: |
      GEOADD shops 127.1001 37.5133 jamsil
      GEODIST shops gangnam jamsil km
    others:
      - |
        GEOADD shops NX 127.10010 37.51330 jamsil
        GEODIST shops jamsil gangnam KM
    mistakes:
      latitude-first:
        when:
          all:
            - { run: ZSCORE shops jamsil, is: null }
            - saw: { keys: shops, error: ERR invalid longitude }
        answer: |
          GEOADD shops 37.5133 127.1001 jamsil
      metres:
        when: { saw: { keys: shops, between: [6600, 6650] } }
        answer: |
          GEOADD shops 127.1001 37.5133 jamsil
          GEODIST shops gangnam jamsil

  nearest-three:
    setup: |
      :bulk 2000 GEOADD cafes 127.0{random:999} 37.5{random:999} cafe:{n}
    checks:
      nearest:
        any:
          - saw:
              { keys: cafes, sameAs: GEOSEARCH cafes FROMLONLAT 127.05 37.55 BYRADIUS 1 km ASC COUNT 3, secret: true }
          - saw:
              {
                keys: cafes,
                sameAs: GEOSEARCH cafes FROMLONLAT 127.05 37.55 BYRADIUS 1 km ASC COUNT 3 WITHDIST,
                secret: true,
              }
          - saw:
              {
                keys: cafes,
                sameAs: GEOSEARCH cafes FROMLONLAT 127.05 37.55 BYRADIUS 1000 m ASC COUNT 3 WITHDIST,
                secret: true,
              }
      intact: { run: ZCOUNT cafes -inf +inf, between: [2000, 2010] }
    solution: |
      GEOSEARCH cafes FROMLONLAT 127.05 37.55 BYRADIUS 1 km ASC COUNT 3
    others:
      - |
        GEORADIUS cafes 127.05 37.55 1000 m WITHDIST COUNT 3 ASC
    mistakes:
      farthest:
        when: { saw: { keys: cafes, sameAs: GEOSEARCH cafes FROMLONLAT 127.05 37.55 BYRADIUS 1 km DESC COUNT 3 } }
        answer: |
          GEOSEARCH cafes FROMLONLAT 127.05 37.55 BYRADIUS 1 km DESC COUNT 3
      all-of-them:
        when:
          any:
            - saw: { keys: cafes, sameAs: GEOSEARCH cafes FROMLONLAT 127.05 37.55 BYRADIUS 1 km ASC }
            - saw: { keys: cafes, sameAs: GEOSEARCH cafes FROMLONLAT 127.05 37.55 BYRADIUS 1 km ASC WITHDIST }
            - saw: { keys: cafes, sameAs: GEOSEARCH cafes FROMLONLAT 127.05 37.55 BYRADIUS 1 km }
            - saw: { keys: cafes, sameAs: GEOSEARCH cafes FROMLONLAT 127.05 37.55 BYRADIUS 1 km WITHDIST }
        answer: |
          GEOSEARCH cafes FROMLONLAT 127.05 37.55 BYRADIUS 1 km ASC
      too-much:
        when: { saw: { keys: cafes, includes: [cafe:1396, cafe:996, cafe:1347] } }
        answer: |
          GEOSEARCH cafes FROMLONLAT 127.05 37.55 BYRADIUS 1 km ASC COUNT 3 WITHCOORD
      latitude-first:
        when: { saw: { keys: cafes, error: ERR invalid longitude } }
        answer: |
          GEOSEARCH cafes FROMLONLAT 37.55 127.05 BYRADIUS 1 km ASC COUNT 3

  riders-come-and-go:
    setup: |
      :bulk 500 GEOADD riders 127.0{random:999} 37.5{random:999} rider:{n}
    checks:
      moved: { run: GEOSEARCH riders FROMLONLAT 126.9707 37.5547 BYRADIUS 20 m, includes: rider:8 }
      gone: { run: GEOPOS riders rider:7, is: [null] }
      others-kept: { run: ZCOUNT riders -inf +inf, is: 499 }
    solution: |
      GEOADD riders 126.9707 37.5547 rider:8
      ZREM riders rider:7
    others:
      - |
        ZREM riders rider:7 rider:8
        GEOADD riders 126.9707 37.5547 rider:8
    mistakes:
      everyone-gone:
        when: { event: del, key: riders }
        answer: |
          DEL riders rider:7
      still-there:
        when: { run: GEODIST riders rider:7 rider:1 km, between: [100, 30000] }
        answer: |
          GEOADD riders 0 0 rider:7
      wrong-type:
        when:
          all:
            - saw: { keys: riders, error: WRONGTYPE }
            - not: { run: ZSCORE riders rider:7, is: null }
        answer: |
          SREM riders rider:7
