import type { Localized } from '../../catalog/localized.ts';

interface Starter {
  readonly title: Localized;
  readonly lines: readonly string[];
}

export const STARTERS: readonly Starter[] = [
  {
    title: { en: 'Expiring session', ko: '만료되는 세션' },
    lines: ['HSET session:42 user 7 cart 3 theme dark', 'EXPIRE session:42 90', 'TTL session:42'],
  },
  {
    title: { en: 'Leaderboard', ko: '리더보드' },
    lines: [
      'ZADD leaderboard 820 player:1 640 player:2 990 player:3 310 player:4',
      'ZINCRBY leaderboard 250 player:2',
      'ZRANGE leaderboard 0 2 REV',
    ],
  },
  {
    title: { en: 'Job queue', ko: '작업 큐' },
    lines: [':client 2', 'BLPOP jobs 0', ':client 1', 'RPUSH jobs resize:1 email:2 invoice:3'],
  },
  {
    title: { en: 'Unique visitors', ko: '순 방문자 수' },
    lines: [':bulk 100000 PFADD visitors user:{n}', 'PFCOUNT visitors', 'STRLEN visitors'],
  },
  {
    title: { en: 'Places nearby', ko: '주변 장소' },
    lines: [
      'GEOADD stations 126.9707 37.5547 Seoul 127.0276 37.4979 Gangnam 126.9237 37.5572 Hongdae 127.1002 37.5133 Jamsil',
      'GEOSEARCH stations FROMMEMBER Seoul BYRADIUS 9 km ASC',
    ],
  },
  {
    title: { en: 'A million keys', ko: '키 100만 개' },
    lines: [':bulk 1000000 SET user:{n} {random:100}', 'DBSIZE'],
  },
  {
    title: { en: 'Live traffic', ko: '실시간 트래픽' },
    lines: [':traffic start steady'],
  },
];
