format: 1
id: keydojo
title: { en: Learn Redis by breaking it, ko: 직접 망가뜨리며 배우는 Redis }
name: { en: Keydojo, ko: Keydojo }
headline: { en: Learn Redis by using it., ko: 직접 써 보며 배우는 Redis }
summary:
  en: Type real commands, watch the data change, and have your work checked as you go. It all runs in this tab, with nothing to install.
  ko: 실제 명령을 입력하고, 데이터가 바뀌는 모습을 보고, 그 자리에서 채점까지 받습니다. 모두 이 탭 안에서 동작하므로 설치할 것이 없습니다.
chapters:
  - id: first-steps
    title: { en: First steps, ko: 첫걸음 }
    summary:
      en: Keys, expiry and counters, and when a shared store is worth the round trip.
      ko: 키와 만료, 카운터를 익히고 공유 저장소가 언제 필요한지 알아봅니다.
  - id: data-types
    title: { en: Data types, ko: 자료형 }
    summary:
      en: What each type is good at, what it costs, and where it catches people out.
      ko: 자료형마다 무엇을 잘하고, 비용은 얼마이며, 어디서 실수하기 쉬운지 알아봅니다.
  - id: atomicity
    title: { en: Atomicity, ko: 원자성 }
    summary:
      en: Why two correct requests can add up to a wrong result, and how to make several steps one.
      ko: 각각은 올바른 두 요청이 왜 틀린 결과를 만드는지, 여러 단계를 어떻게 하나로 묶는지 알아봅니다.
  - id: caching
    title: { en: Caching patterns, ko: 캐싱 패턴 }
    summary:
      en: Caches that stay right and keep the database alive, under load and through failures.
      ko: 부하와 장애 속에서도 값이 틀리지 않고 데이터베이스를 지켜 주는 캐시를 만듭니다.
  - id: recipes
    title: { en: Recipes, ko: 실전 레시피 }
    summary:
      en: Likes, rankings, rate limits and sessions, built as you would ship them.
      ko: 좋아요, 랭킹, 요청 제한, 세션을 실제 서비스에 넣을 수 있는 수준으로 만듭니다.
  - id: messaging
    title: { en: Messaging, ko: 메시징 }
    summary:
      en: Queues, Pub/Sub and consumer groups, and which messages each of them can lose.
      ko: 큐와 Pub/Sub, 컨슈머 그룹을 써 보고 각각 어떤 메시지를 잃을 수 있는지 확인합니다.
  - id: operations
    title: { en: Operations pitfalls, ko: 운영의 함정 }
    summary:
      en: Take a server down with a slow command, full memory or a crash, and learn to prevent each.
      ko: 느린 명령, 메모리 부족, 비정상 종료로 서버를 직접 멈춰 보고 막는 방법을 익힙니다.
  - id: replication
    title: { en: Replication and Sentinel, ko: 복제와 Sentinel }
    summary:
      en: Copies of your data, the writes that they still lose, and who decides to fail over.
      ko: 데이터의 복제본, 그래도 유실되는 쓰기, 그리고 페일오버를 누가 결정하는지 다룹니다.
  - id: cluster
    title: { en: Cluster, ko: 클러스터 }
    summary:
      en: Spreading keys over several masters, moving them under traffic, and losing a node.
      ko: 키를 여러 마스터에 나누고, 트래픽을 받으면서 옮기고, 노드 장애를 겪어 봅니다.
  - id: on-call
    title: { en: On call, ko: 장애 대응 훈련 }
    summary:
      en: An alert, live graphs and a terminal. Find the cause and bring the service back.
      ko: 알림과 실시간 그래프, 터미널만으로 원인을 찾아 서비스를 복구합니다.
