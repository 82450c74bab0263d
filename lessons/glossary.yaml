- term: { en: key, ko: 키 }
  meaning:
    en: The unique name under which Redis keeps a value.
    ko: Redis가 값을 보관할 때 붙이는 고유한 이름입니다.
- term: { en: string, ko: 문자열 }
  meaning:
    en: "The simplest type: a run of bytes that Redis does not interpret, up to 512 MB by default."
    ko: Redis가 내용을 해석하지 않는 바이트열로, 기본 한도가 512MB인 가장 단순한 자료형입니다.
- term: { en: client, ko: 클라이언트 }
  meaning:
    en: One connection to Redis, or the program or library that holds it.
    ko: Redis에 맺은 연결 하나, 또는 그 연결을 가진 프로그램이나 라이브러리입니다.
- term: { en: nil, ko: nil }
  meaning:
    en: The reply that means no value, as for a key that does not exist.
    ko: 없는 키를 읽었을 때처럼 값이 없음을 뜻하는 응답입니다.
- term: { en: TTL (time to live), ko: TTL }
  meaning:
    en: The time that a key or a hash field has left before it expires.
    ko: 키나 해시 필드가 만료되기까지 남은 시간입니다.
- term: { en: expiry, ko: 만료 }
  meaning:
    en: The removal of a key or a hash field because its TTL has run out.
    ko: TTL이 다 되어 키나 해시 필드가 사라지는 것입니다.
- term: { en: counter, ko: 카운터 }
  meaning:
    en: A string that spells a signed 64-bit integer, which Redis can add to in place.
    ko: 부호 있는 64비트 정수를 담고 있어서 Redis가 바로 더하고 뺄 수 있는 문자열입니다.
- term: { en: atomic, ko: 원자적 }
  meaning:
    en: Done as one step, with no other client's command in between.
    ko: 다른 클라이언트의 명령이 끼어들 틈 없이 한 단계로 실행된다는 뜻입니다.
- term: { en: race condition, ko: 경쟁 상태 }
  meaning:
    en: A fault in which the result depends on how the steps of several clients interleave.
    ko: 여러 클라이언트의 작업이 섞이는 순서에 따라 결과가 달라지는 결함입니다.
- term: { en: lost update, ko: 갱신 손실 }
  meaning:
    en: A change erased by a client that writes back a result computed from an older read.
    ko: 예전에 읽은 값으로 계산한 결과를 다시 쓰는 바람에 다른 변경이 지워지는 현상입니다.
- term: { en: instance, ko: 인스턴스 }
  meaning:
    en: One running copy of an application or of Redis.
    ko: 실행 중인 애플리케이션이나 Redis 프로세스 하나입니다.
- term: { en: round trip, ko: 왕복 }
  meaning:
    en: A request's way to the server and its reply's way back.
    ko: 요청이 서버에 가고 응답이 돌아오는 한 번의 과정입니다.
- term: { en: data type, ko: 자료형 }
  meaning:
    en: The kind of value that a key holds, which decides the commands that work on it.
    ko: 키에 담긴 값의 종류로, 쓸 수 있는 명령을 결정합니다.
- term: { en: snapshot, ko: 스냅샷 }
  meaning:
    en: A copy of all the data at one moment, saved to disk.
    ko: 한 시점의 전체 데이터를 디스크에 저장한 사본입니다.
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
- term: { en: hash, ko: 해시 }
  meaning:
    en: A type that holds named fields, each with a string value, under one key.
    ko: 키 하나 아래에 필드와 문자열 값의 쌍을 보관하는 자료형입니다.
- term: { en: field, ko: 필드 }
  meaning:
    en: The name of one value inside a hash or a stream entry.
    ko: 해시나 스트림 엔트리 안에서 값 하나를 가리키는 이름입니다.
- term: { en: set, ko: Set (집합) }
  meaning:
    en: A collection of distinct strings in no particular order.
    ko: 중복과 순서가 없는 문자열의 모음입니다.
- term: { en: member, ko: 멤버 }
  meaning:
    en: One element of a set or a sorted set.
    ko: Set이나 Sorted Set의 원소 하나입니다.
- term: { en: sorted set, ko: Sorted Set (정렬된 집합) }
  meaning:
    en: A set whose members are kept in order of score, and of their bytes when scores tie.
    ko: 멤버를 점수순으로, 동점이면 바이트의 사전순으로 유지하는 Set입니다.
- term: { en: score, ko: 점수 (score) }
  meaning:
    en: The double that orders a member of a sorted set, exact for whole numbers up to 2⁵³.
    ko: Sorted Set에서 멤버의 순서를 정하는 double 값으로, 정수는 2⁵³까지 정확합니다.
- term: { en: rank, ko: 순위 (rank) }
  meaning:
    en: A member's position in a sorted set, counted from 0.
    ko: Sorted Set에서 0부터 센 멤버의 위치입니다.
- term: { en: bitmap, ko: 비트맵 }
  meaning:
    en: A string used as an array of bits, such as one for each user id.
    ko: 사용자 ID마다 1비트를 주는 식으로, 문자열을 비트 배열처럼 쓰는 것입니다.
- term: { en: bit offset, ko: 비트 오프셋 }
  meaning:
    en: A bit's position in a bitmap, counted from 0.
    ko: 비트맵에서 0부터 센 비트의 위치입니다.
- term: { en: HyperLogLog, ko: HyperLogLog }
  meaning:
    en: A structure of at most about 12 KB that estimates how many different values it has seen.
    ko: 최대 약 12KB로 서로 다른 값의 개수를 추정하는 자료 구조입니다.
- term: { en: standard error, ko: 표준 오차 }
  meaning:
    en: "The typical size of an estimate's miss, not its limit: 0.81% for a HyperLogLog."
    ko: 추정값이 통상 벗어나는 정도로, 상한은 아니며 HyperLogLog에서는 0.81%입니다.
- term: { en: stream, ko: 스트림 }
  meaning:
    en: A log of entries in order of ID, which reading does not remove.
    ko: 엔트리를 ID 순서로 쌓고, 읽어도 지우지 않는 로그 자료형입니다.
- term: { en: stream entry, ko: 엔트리 }
  meaning:
    en: "One record of a stream: an ID and field-value pairs."
    ko: ID와 필드-값 쌍으로 이루어진 스트림의 기록 하나입니다.
- term: { en: trimming, ko: 트리밍 }
  meaning:
    en: Dropping the old items of a list or a stream to bound its size.
    ko: 크기를 제한하려고 리스트나 스트림의 오래된 항목을 잘라 내는 것입니다.
- term: { en: geospatial index, ko: 공간 인덱스 }
  meaning:
    en: A sorted set whose scores encode positions, so that it can be searched by distance.
    ko: 위치를 점수로 인코딩해 거리로 검색할 수 있게 한 Sorted Set입니다.
- term: { en: geohash, ko: 지오해시 }
  meaning:
    en: One number that weaves together the bits of a longitude and a latitude.
    ko: 경도와 위도의 비트를 번갈아 엮어 만든 하나의 값입니다.
