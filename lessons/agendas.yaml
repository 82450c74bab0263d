format: 1

agendas:
  90-minutes:
    title: { en: Redis in 90 minutes, ko: 90분 Redis 입문 }
    minutes: 90
    talkMinutes: 3
    items:
      - &welcome
        title: { en: Welcome, ko: 시작하기 }
        minutes: 5
        points:
          - en: Show the join link, and wait until the dashboard says that everyone is ready. Ask them to note their rejoin code.
            ko: 참가 링크를 띄우고 대시보드에서 모두 준비될 때까지 기다립니다. 재참가 코드를 적어 두도록 안내합니다.
          - en: Everyone has a server of their own in the tab. Breaking it harms nobody, and :undo takes a line back.
            ko: 각자의 탭 안에 자기만의 서버가 있습니다. 망가뜨려도 괜찮고, :undo로 한 줄씩 되돌릴 수 있습니다.
      - keys-and-strings
      - expiry
      - counters
      - hashes
      - sorted-sets
      - one-thread
      - title: &closing { en: Questions and closing, ko: 질의응답과 마무리 }
        minutes: 9
        points: &closing-points
          - en: Go back to the exercise that the fewest passed, and replay one attempt with names hidden.
            ko: 통과한 사람이 가장 적은 문제로 돌아가, 이름을 가린 채 시도 하나를 함께 재생해 봅니다.
          - en: Ask the room what they will check in their own Redis first. Export the results before you stop the server.
            ko: 운영 중인 Redis에서 무엇부터 점검할지 물어봅니다. 서버를 끄기 전에 결과를 내보냅니다.

  half-day:
    title: { en: "Half a day: from keys to a cache that holds", ko: "반나절: 키부터 튼튼한 캐시까지" }
    minutes: 210
    talkMinutes: 4
    items:
      - *welcome
      - keys-and-strings
      - expiry
      - counters
      - hashes
      - sorted-sets
      - &break { title: { en: Break, ko: 휴식 }, minutes: 10 }
      - from-code
      - lost-update
      - look-aside
      - invalidation
      - *break
      - one-thread
      - maxmemory
      - drill-latency
      - { title: *closing, minutes: 13, points: *closing-points }

  full-day:
    title: { en: "A day: build it, break it, run it", ko: "하루: 만들고, 망가뜨리고, 운영하기" }
    minutes: 480
    talkMinutes: 5
    items:
      - *welcome
      - keys-and-strings
      - expiry
      - counters
      - lists
      - hashes
      - sorted-sets
      - &long-break { title: { en: Break, ko: 휴식 }, minutes: 15 }
      - from-code
      - lost-update
      - transactions
      - lua
      - locks
      - { title: { en: Lunch, ko: 점심 }, minutes: 60 }
      - look-aside
      - invalidation
      - stampede
      - one-thread
      - maxmemory
      - *long-break
      - persistence
      - replication
      - lost-writes
      - sentinel-failover
      - *long-break
      - drill-latency
      - drill-memory
      - { title: *closing, minutes: 20, points: *closing-points }

points:
  keys-and-strings:
    - en: A key's name is the only schema. Colons mean nothing to Redis, so the team has to agree on them.
      ko: 키 이름이 유일한 스키마입니다. 콜론은 Redis에 아무 의미가 없으므로 팀에서 규칙을 정해야 합니다.
    - en: Ask why GET followed by SET cannot claim a name safely, and what NX changes.
      ko: GET 뒤에 SET을 해서는 왜 이름을 안전하게 선점할 수 없는지, NX가 무엇을 바꾸는지 물어봅니다.
  expiry:
    - en: A plain SET removes the key's lifetime. Ask who has seen a session that never ended.
      ko: 옵션 없는 SET은 키의 TTL을 지웁니다. 끝나지 않는 세션을 겪어 본 사람이 있는지 물어봅니다.
    - en: Set the value and its lifetime in one command. A client can die between two.
      ko: 값과 TTL은 한 명령으로 설정합니다. 두 명령 사이에 클라이언트가 죽을 수 있습니다.
  counters:
    - en: Each command is atomic, but two in a row are not. Decide on the reply of INCR or DECR, not on an earlier read.
      ko: 명령 하나는 원자적이지만 연달아 보낸 두 명령은 그렇지 않습니다. 먼저 읽은 값이 아니라 INCR나 DECR의 응답으로 판단합니다.
    - en: Count money in its smallest unit, as a whole number.
      ko: 금액은 가장 작은 단위의 정수로 셉니다.
  lists:
    - en: Both ends of a list are cheap, and the middle is not. A feed needs LTRIM, or it grows for ever.
      ko: 리스트의 양 끝은 빠르지만 가운데는 그렇지 않습니다. 피드는 LTRIM이 없으면 끝없이 커집니다.
    - en: A blocking pop holds up its own connection, and no other client.
      ko: 블로킹 pop은 자기 연결만 붙잡을 뿐, 다른 클라이언트를 막지 않습니다.
  hashes:
    - en: Two clients that rewrite one JSON string overwrite each other. With a hash, each changes only its own field.
      ko: 두 클라이언트가 같은 JSON 문자열을 다시 쓰면 서로 덮어씁니다. 해시에서는 각자 자기 필드만 바꿉니다.
    - en: HSET keeps the key's lifetime, unlike SET. Since Redis 7.4, a field can have a lifetime of its own.
      ko: SET과 달리 HSET은 키의 TTL을 유지합니다. Redis 7.4부터는 필드에도 TTL을 줄 수 있습니다.
  sorted-sets:
    - en: Equal scores are ordered by the member's bytes, not by who came first.
      ko: 점수가 같으면 먼저 온 순서가 아니라 멤버의 바이트 순서로 정렬됩니다.
    - en: A score is a double, so whole numbers are exact only up to 2^53. Ask what happens to a 64-bit id.
      ko: 점수는 double이므로 정수는 2^53까지만 정확합니다. 64비트 ID를 넣으면 어떻게 될지 물어봅니다.
  from-code:
    - en: Pair those who know TypeScript with those who do not. Watch for a missing await.
      ko: TypeScript를 아는 사람과 모르는 사람을 짝지어 줍니다. await를 빠뜨리지 않았는지 살펴봅니다.
    - en: GET gives a string or null, never a number or an object.
      ko: GET은 문자열이나 null을 돌려줍니다. 숫자나 객체를 돌려주지 않습니다.
  lost-update:
    - en: Open a failed attempt and read its run aloud, instance by instance. Every await is a gap that another can enter.
      ko: 실패한 시도를 열어 실행 과정을 인스턴스별로 함께 읽습니다. await마다 다른 요청이 끼어들 틈이 생깁니다.
    - en: Look for one command that does the whole job before reaching for a transaction or a lock.
      ko: 트랜잭션이나 락을 꺼내기 전에, 한 번에 끝내는 명령이 있는지부터 찾습니다.
  transactions:
    - en: MULTI keeps others out, but rolls nothing back when a command fails as it runs.
      ko: MULTI는 다른 명령이 끼어들지 못하게 할 뿐, 실행 중에 명령이 실패해도 롤백하지 않습니다.
    - en: WATCH belongs to a connection, so requests that share one disturb each other.
      ko: WATCH는 연결에 속하므로, 연결 하나를 같이 쓰는 요청들은 서로 간섭합니다.
  lua:
    - en: A script can read, decide and write in one step, and every other client waits meanwhile.
      ko: 스크립트는 읽고 판단하고 쓰는 일을 한 단계로 처리하며, 그동안 다른 클라이언트는 모두 기다립니다.
    - en: Arguments arrive as strings. Ask whether "9" is less than "10".
      ko: 인자는 문자열로 들어옵니다. "9"가 "10"보다 작은지 물어봅니다.
  locks:
    - en: A lock needs a lifetime, an owner's token, and a release that checks the token in the same step.
      ko: 락에는 TTL과 소유자 토큰, 그리고 토큰 확인과 삭제를 한 단계로 하는 해제가 필요합니다.
    - en: No lifetime is long enough for a paused process. Only the resource itself can refuse a late write.
      ko: 멈춘 프로세스 앞에서는 어떤 TTL도 충분하지 않습니다. 늦은 쓰기는 보호 대상 쪽에서만 거부할 수 있습니다.
  look-aside:
    - en: The database feels the misses. Going from 90% to 99% of hits cuts its reads to a tenth.
      ko: 데이터베이스가 받는 것은 미스입니다. 적중률이 90%에서 99%로 오르면 읽기가 10분의 1로 줄어듭니다.
    - en: Ask the room how stale their product page may be. That answer is the TTL.
      ko: 상품 페이지가 얼마나 오래된 값을 보여 줘도 되는지 물어봅니다. 그 답이 TTL입니다.
  invalidation:
    - en: Write to the database first, and then delete the key. Ask what a reader can do in the other order.
      ko: 데이터베이스에 먼저 쓰고 그다음 키를 지웁니다. 순서가 반대이면 읽는 쪽에서 무슨 일이 생기는지 물어봅니다.
    - en: A slow reader can still put an old value back, so keep a TTL as the bound.
      ko: 그래도 느린 읽기가 옛 값을 다시 넣을 수 있으므로 TTL을 상한으로 둡니다.
  stampede:
    - en: The size of a stampede is the request rate times the time a rebuild takes. Work it out for one of their pages.
      ko: 스탬피드의 크기는 초당 요청 수에 재계산 시간을 곱한 값입니다. 실제 서비스의 페이지 하나로 계산해 봅니다.
    - en: A lock spares the database but makes readers wait. Refreshing early spares both.
      ko: 락은 데이터베이스를 지켜 주지만 읽는 쪽을 기다리게 합니다. 미리 갱신하면 둘 다 해결됩니다.
  rate-limiting:
    - en: A fixed window lets twice the limit through around its edge. Ask when that is good enough.
      ko: 고정 윈도는 경계 부근에서 한도의 두 배를 통과시킵니다. 그래도 충분한 경우가 언제인지 물어봅니다.
    - en: Counting and admitting must be one step, or two instances both take the last place.
      ko: 세는 일과 허용하는 일은 한 단계여야 합니다. 그렇지 않으면 두 인스턴스가 모두 마지막 자리를 차지합니다.
  job-queues:
    - en: A popped job exists only in the worker's memory. Move it to another list until it is done.
      ko: pop한 작업은 워커의 메모리에만 있습니다. 끝날 때까지 다른 리스트에 옮겨 둡니다.
    - en: A queue that loses nothing sometimes delivers twice, so a job must be safe to repeat.
      ko: 작업을 잃지 않는 큐는 가끔 두 번 전달하므로, 작업은 반복해도 안전해야 합니다.
  one-thread:
    - en: Commands run one at a time, so one slow command delays every client. Point at the latency graph.
      ko: 명령은 한 번에 하나씩 실행되므로 느린 명령 하나가 모든 클라이언트를 지연시킵니다. 지연 시간 그래프를 함께 봅니다.
    - en: SLOWLOG names the command that was slow, not those that waited. SCAN may return a key twice.
      ko: SLOWLOG에는 느렸던 명령이 남고, 기다린 명령은 남지 않습니다. SCAN은 같은 키를 두 번 돌려줄 수 있습니다.
  big-keys:
    - en: Freeing a large collection takes time too. UNLINK does it in the background.
      ko: 큰 컬렉션은 메모리를 해제하는 데도 시간이 걸립니다. UNLINK는 이를 백그라운드에서 처리합니다.
    - en: Ask which of their keys grows with the number of users, and has no bound.
      ko: 사용자 수에 따라 상한 없이 커지는 키가 있는지 물어봅니다.
  maxmemory:
    - en: By default a server at its limit refuses writes that need memory. It evicts only if a policy says so.
      ko: 기본 설정에서는 한도에 이른 서버가 메모리가 필요한 쓰기를 거부합니다. 정책을 정해야만 키를 축출합니다.
    - en: Eviction cannot tell a cache entry from a lock. Keep what must not vanish on another server.
      ko: 축출은 캐시 항목과 락을 구분하지 못합니다. 사라지면 안 되는 데이터는 다른 서버에 둡니다.
  persistence:
    - en: Ask how many seconds of writes they can afford to lose. Choose the settings from that.
      ko: 몇 초 분량의 쓰기까지 잃어도 되는지 물어보고, 그에 맞춰 설정을 고릅니다.
    - en: A crash of the process and a loss of power lose different amounts, since only fsync reaches the disk.
      ko: 디스크 기록은 fsync가 보장하므로, 프로세스가 죽을 때와 전원이 나갈 때 잃는 양이 다릅니다.
  replication:
    - en: The master answers before any replica has the write. Ask which of their reads could live with an old value.
      ko: 마스터는 레플리카가 쓰기를 받기 전에 응답합니다. 어떤 읽기라면 예전 값을 받아도 괜찮을지 물어봅니다.
    - en: Size the backlog as the write rate times the longest outage that should not cost a full sync.
      ko: backlog 크기는 초당 쓰기량에, 전체 동기화 없이 버티고 싶은 가장 긴 단절 시간을 곱해서 정합니다.
  lost-writes:
    - en: OK means that the master has it, and no more. WAIT tells how many replicas do, and takes nothing back.
      ko: OK는 마스터가 받았다는 뜻일 뿐입니다. WAIT는 몇 대의 레플리카가 받았는지 알려 줄 뿐, 쓰기를 되돌리지 않습니다.
    - en: min-replicas-to-write bounds the loss by refusing writes. Ask which their service fears more.
      ko: min-replicas-to-write는 쓰기를 거부해서 유실 범위를 제한합니다. 우리 서비스에는 어느 쪽이 더 치명적인지 물어봅니다.
  sentinel-failover:
    - en: Kill the master on the projector, and step through the timeline. Have the room call out each next event.
      ko: 프로젝터에서 마스터를 죽이고 타임라인을 한 단계씩 넘깁니다. 다음 이벤트가 무엇일지 함께 맞혀 봅니다.
    - en: A failover helps only clients that ask the Sentinels. One with a fixed address stays down.
      ko: 페일오버는 Sentinel에 주소를 묻는 클라이언트에만 도움이 됩니다. 주소를 고정한 클라이언트는 계속 장애 상태입니다.
  drill-latency:
    - en: Hide the solutions, and do not name the cause. Afterwards ask which command gave the first clue.
      ko: 풀이를 숨기고 원인은 말하지 않습니다. 끝난 뒤 어떤 명령에서 첫 단서를 얻었는지 물어봅니다.
  drill-memory:
    - en: Let them work in pairs, one typing and one reading the graphs. Afterwards ask which quick fix would have lost orders.
      ko: 둘씩 짝지어 한 명은 입력하고 한 명은 그래프를 읽게 합니다. 끝난 뒤 어떤 임시 조치가 주문을 잃게 했을지 물어봅니다.
