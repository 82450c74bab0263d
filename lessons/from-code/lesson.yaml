chapter: atomicity
order: 10
minutes: 10
glossary:
  - term: { en: client library, ko: 클라이언트 라이브러리 }
    meaning:
      en: The code that connects an application to Redis, such as ioredis, Lettuce or redis-py.
      ko: ioredis, Lettuce, redis-py처럼 애플리케이션을 Redis에 연결해 주는 라이브러리입니다.
  - term: { en: promise, ko: Promise }
    meaning:
      en: A JavaScript object that stands for a result still on its way. `await` gives the result.
      ko: 아직 도착하지 않은 결과를 나타내는 JavaScript 객체입니다. `await`하면 결과를 얻습니다.
exercises:
  read-nickname:
    kind: code
  greet-user:
    kind: code
    setup: SET nickname:7 Ada
  save-draft:
    kind: code
