import type { Localized } from '../../catalog/localized.ts';
import type { Topology } from '../../lab/topology.ts';

interface Starter {
  readonly title: Localized;
  readonly lines: readonly string[];
}

const STANDALONE: readonly Starter[] = [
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

const LIVE_WRITES: Starter = {
  title: { en: 'Live writes', ko: '실시간 쓰기' },
  lines: [':traffic start rate=20 keys=uniform:500 SET item:{key} {n}'],
};

const REPLICATED: readonly Starter[] = [
  {
    title: { en: 'Read a replica', ko: '레플리카에서 읽기' },
    lines: [
      ':connect master',
      'SET greeting hello',
      ':connect 7003',
      'GET greeting',
      'SET greeting bye',
      ':connect master',
    ],
  },
  {
    title: { en: 'A lagging replica', ko: '뒤처지는 레플리카' },
    lines: [
      ':connect master',
      ':delay master 7003 3s',
      'INCR visits',
      ':connect 7003',
      'GET visits',
      ':connect master',
    ],
  },
  {
    title: { en: 'Fail over by hand', ko: '수동 페일오버' },
    lines: [
      ':kill 7001',
      ':connect 7002',
      'REPLICAOF NO ONE',
      ':connect 7003',
      'REPLICAOF 127.0.0.1 7002',
      ':connect 7002',
    ],
  },
  LIVE_WRITES,
];

const SENTINEL: readonly Starter[] = [
  {
    title: { en: 'Kill the master', ko: '마스터 강제 종료' },
    lines: [':connect 7004', 'SENTINEL GET-MASTER-ADDR-BY-NAME mymaster', ':kill master'],
  },
  {
    title: { en: 'Split brain', ko: '스플릿 브레인' },
    lines: [':connect master', ':partition master', ':wait 10s', 'SET order:1 paid'],
  },
  {
    title: { en: 'No majority', ko: '과반수 부족' },
    lines: [':connect 7004', ':kill 7005', ':kill 7006', 'SENTINEL SET mymaster quorum 1', ':kill master'],
  },
  LIVE_WRITES,
];

const CLUSTER: readonly Starter[] = [
  {
    title: { en: 'Spread keys', ko: '키 분산' },
    lines: [':bulk 3000 SET user:{n} {random:100}', 'GET user:1', 'GET user:3'],
  },
  {
    title: { en: 'Hash tags', ko: '해시 태그' },
    lines: ['MSET cart:7 3 name:7 kim', 'MSET {user:7}:cart 3 {user:7}:name kim'],
  },
  { title: { en: 'Kill a master', ko: '마스터 강제 종료' }, lines: [':connect 7002', ':kill 7001'] },
  {
    title: { en: 'Add a shard', ko: '샤드 추가' },
    lines: [
      ':add',
      'redis-cli --cluster add-node 127.0.0.1:7007 127.0.0.1:7002',
      ':wait 3s',
      'redis-cli --cluster rebalance 127.0.0.1:7002 --cluster-use-empty-masters',
    ],
  },
  LIVE_WRITES,
];

export const STARTERS: Readonly<Record<Topology, readonly Starter[]>> = {
  standalone: STANDALONE,
  replicated: REPLICATED,
  sentinel: SENTINEL,
  cluster: CLUSTER,
};

export const TOPOLOGY_NAMES: Readonly<Record<Topology, Localized>> = {
  standalone: { en: 'Standalone', ko: '단일 서버' },
  replicated: { en: 'Replicas', ko: '복제' },
  sentinel: { en: 'Sentinel', ko: 'Sentinel' },
  cluster: { en: 'Cluster', ko: 'Cluster' },
};
