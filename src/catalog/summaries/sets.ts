import type { SummaryTable } from './table.ts';

export const SETS: SummaryTable = {
  sadd: ['Puts members in a set and tells how many are new.', 'Set에 멤버를 넣고, 새로 들어간 개수를 알려 줍니다.'],
  scard: ['Counts the members of a set.', 'Set의 멤버 수를 셉니다.'],
  sdiff: [
    'Lists what the first set has and the others lack.',
    '첫 Set에만 있고 나머지에는 없는 멤버(차집합)를 구합니다.',
  ],
  sdiffstore: ['Saves the result of SDIFF under a key.', 'SDIFF의 결과를 키에 저장합니다.'],
  sinter: ['Lists the members that all the sets share.', '모든 Set에 공통인 멤버(교집합)를 구합니다.'],
  sintercard: ['Counts the members that all the sets share.', '모든 Set에 공통인 멤버의 수를 셉니다.'],
  sinterstore: ['Saves the result of SINTER under a key.', 'SINTER의 결과를 키에 저장합니다.'],
  sismember: ['Tells whether a value is in a set.', '값이 Set에 들어 있는지 알려 줍니다.'],
  smembers: ['Lists a whole set, in no promised order.', 'Set 전체를 나열합니다. 순서는 보장되지 않습니다.'],
  smismember: [
    'Tells for each of several values whether it is in a set.',
    '여러 값이 각각 Set에 들어 있는지 알려 줍니다.',
  ],
  smove: ['Carries a member over to another set, in one step.', '멤버를 다른 Set으로 원자적으로 옮깁니다.'],
  spop: ['Draws members from a set by chance, and removes them.', 'Set에서 멤버를 무작위로 뽑아 꺼냅니다.'],
  srandmember: [
    'Draws members from a set by chance, and leaves them in.',
    'Set에서 멤버를 무작위로 뽑되 삭제하지는 않습니다.',
  ],
  srem: ['Takes members out of a set.', 'Set에서 멤버를 삭제합니다.'],
  sscan: ['Walks a set a few members at a time, with a cursor.', '커서로 Set의 멤버를 조금씩 나누어 순회합니다.'],
  sunion: ['Lists the members found in any of the sets.', '어느 Set에든 들어 있는 멤버(합집합)를 구합니다.'],
  sunionstore: ['Saves the result of SUNION under a key.', 'SUNION의 결과를 키에 저장합니다.'],
  bzmpop: [
    'ZMPOP that waits while all the sorted sets are empty.',
    'Sorted Set이 모두 비어 있으면 기다리는 ZMPOP입니다.',
  ],
  bzpopmax: [
    'Takes the top scorer of a sorted set, waiting for one if needed.',
    '점수가 가장 높은 멤버를 꺼냅니다. 없으면 들어올 때까지 기다립니다.',
  ],
  bzpopmin: [
    'Takes the lowest scorer of a sorted set, waiting for one if needed.',
    '점수가 가장 낮은 멤버를 꺼냅니다. 없으면 들어올 때까지 기다립니다.',
  ],
  zadd: [
    'Gives members a score in a sorted set; the score comes first.',
    'Sorted Set에 멤버와 점수를 저장합니다. 점수를 먼저 씁니다.',
  ],
  zcard: ['Counts the members of a sorted set.', 'Sorted Set의 멤버 수를 셉니다.'],
  zcount: ['Counts the members between two scores.', '두 점수 사이에 있는 멤버 수를 셉니다.'],
  zdiff: [
    'Lists what the first sorted set has and the others lack.',
    '첫 Sorted Set에만 있는 멤버(차집합)를 구합니다.',
  ],
  zdiffstore: ['Saves the result of ZDIFF under a key.', 'ZDIFF의 결과를 키에 저장합니다.'],
  zincrby: ["Adds to a member's score.", '멤버의 점수에 값을 더합니다.'],
  zinter: [
    'Lists the members that all the sorted sets share, combining their scores.',
    '모든 Sorted Set에 공통인 멤버를 구하고 점수를 합칩니다.',
  ],
  zintercard: ['Counts the members that all the sorted sets share.', '모든 Sorted Set에 공통인 멤버의 수를 셉니다.'],
  zinterstore: ['Saves the result of ZINTER under a key.', 'ZINTER의 결과를 키에 저장합니다.'],
  zlexcount: [
    'Counts the members between two names, when all scores are equal.',
    '점수가 모두 같을 때, 사전순 범위에 드는 멤버 수를 셉니다.',
  ],
  zmpop: [
    'Takes the top or bottom members of the first sorted set that has any.',
    '비어 있지 않은 첫 Sorted Set에서 최고점 또는 최저점 멤버를 꺼냅니다.',
  ],
  zmscore: ['Reads the scores of several members.', '여러 멤버의 점수를 읽습니다.'],
  zpopmax: ['Takes the top scorers out of a sorted set.', 'Sorted Set에서 점수가 가장 높은 멤버를 꺼냅니다.'],
  zpopmin: ['Takes the lowest scorers out of a sorted set.', 'Sorted Set에서 점수가 가장 낮은 멤버를 꺼냅니다.'],
  zrandmember: ['Picks members of a sorted set by chance.', 'Sorted Set에서 멤버를 무작위로 고릅니다.'],
  zrange: [
    'Reads a sorted set by rank, score or name, in either direction.',
    'Sorted Set을 순위, 점수, 사전순 범위로 읽습니다. 역순도 가능합니다.',
  ],
  zrangebylex: ['The old form of ZRANGE with BYLEX.', 'ZRANGE … BYLEX의 예전 형태입니다.'],
  zrangebyscore: ['The old form of ZRANGE with BYSCORE.', 'ZRANGE … BYSCORE의 예전 형태입니다.'],
  zrangestore: ['Saves the result of ZRANGE under a key.', 'ZRANGE의 결과를 키에 저장합니다.'],
  zrank: [
    "Tells a member's place, counted from 0 at the lowest score.",
    '낮은 점수부터 센 멤버의 순위를 알려 줍니다. 0부터 시작합니다.',
  ],
  zrem: ['Takes members out of a sorted set.', 'Sorted Set에서 멤버를 삭제합니다.'],
  zremrangebylex: [
    'Drops the members between two names, when all scores are equal.',
    '점수가 모두 같을 때, 사전순 범위에 드는 멤버를 삭제합니다.',
  ],
  zremrangebyrank: ['Drops the members between two ranks.', '두 순위 사이의 멤버를 삭제합니다.'],
  zremrangebyscore: ['Drops the members between two scores.', '두 점수 사이의 멤버를 삭제합니다.'],
  zrevrange: ['The old form of ZRANGE with REV.', 'ZRANGE … REV의 예전 형태입니다.'],
  zrevrangebylex: ['The old form of ZRANGE with BYLEX REV.', 'ZRANGE … BYLEX REV의 예전 형태입니다.'],
  zrevrangebyscore: ['The old form of ZRANGE with BYSCORE REV.', 'ZRANGE … BYSCORE REV의 예전 형태입니다.'],
  zrevrank: [
    "Tells a member's place, counted from 0 at the highest score.",
    '높은 점수부터 센 멤버의 순위를 알려 줍니다. 0부터 시작합니다.',
  ],
  zscan: [
    'Walks a sorted set a few members at a time, with a cursor.',
    '커서로 Sorted Set의 멤버를 조금씩 나누어 순회합니다.',
  ],
  zscore: ["Reads a member's score.", '멤버의 점수를 읽습니다.'],
  zunion: [
    'Lists the members of any of the sorted sets, combining their scores.',
    '여러 Sorted Set의 합집합을 구하고 점수를 합칩니다.',
  ],
  zunionstore: ['Saves the result of ZUNION under a key.', 'ZUNION의 결과를 키에 저장합니다.'],
  geoadd: ['Records places by longitude, then latitude.', '장소를 경도, 위도 순서로 저장합니다.'],
  geodist: ['Measures how far apart two places are.', '두 장소 사이의 거리를 잽니다.'],
  geohash: ['Gives the standard geohash of places.', '장소의 표준 geohash 문자열을 알려 줍니다.'],
  geopos: ['Reads the coordinates of places.', '장소의 좌표를 읽습니다.'],
  georadius: [
    'The old way to find places around a point; see GEOSEARCH.',
    '좌표 주변의 장소를 찾는 예전 명령입니다. 지금은 GEOSEARCH를 씁니다.',
  ],
  georadius_ro: [
    'GEORADIUS without STORE, so that a replica can run it.',
    'STORE가 없는 GEORADIUS로, 레플리카에서도 실행할 수 있습니다.',
  ],
  georadiusbymember: [
    'The old way to find places around a place; see GEOSEARCH.',
    '한 장소 주변을 찾는 예전 명령입니다. 지금은 GEOSEARCH를 씁니다.',
  ],
  georadiusbymember_ro: [
    'GEORADIUSBYMEMBER without STORE, so that a replica can run it.',
    'STORE가 없는 GEORADIUSBYMEMBER로, 레플리카에서도 실행할 수 있습니다.',
  ],
  geosearch: ['Finds the places within a circle or a rectangle.', '원이나 사각형 범위 안의 장소를 찾습니다.'],
  geosearchstore: ['Saves the result of GEOSEARCH under a key.', 'GEOSEARCH의 결과를 키에 저장합니다.'],
};
