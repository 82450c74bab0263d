import type { SummaryTable } from './table.ts';

export const SENTINEL: SummaryTable = {
  sentinel: [
    'Asks and instructs a Sentinel. Other servers do not have this command.',
    'Sentinel의 상태를 조회하고 설정합니다. 일반 서버에는 없는 명령입니다.',
  ],
  'sentinel|ckquorum': [
    'Tells whether enough Sentinels answer for both the quorum and a majority.',
    '응답하는 Sentinel이 쿼럼과 과반수를 모두 채우는지 확인합니다.',
  ],
  'sentinel|config': [
    'Reads or changes the settings of this Sentinel as a whole.',
    '이 Sentinel 전체에 적용되는 설정을 읽거나 바꿉니다.',
  ],
  'sentinel|debug': [
    "Reads or changes this Sentinel's periods and timeouts.",
    '이 Sentinel의 내부 주기와 타임아웃을 읽거나 바꿉니다.',
  ],
  'sentinel|failover': [
    'Promotes a replica now, without an election.',
    '리더 선출 없이 레플리카 하나를 바로 마스터로 승격합니다.',
  ],
  'sentinel|flushconfig': [
    'Writes what this Sentinel knows to its configuration file.',
    '이 Sentinel이 알고 있는 상태를 설정 파일에 기록합니다.',
  ],
  'sentinel|get-master-addr-by-name': [
    'Gives the address of the present master, for a client to connect to.',
    '클라이언트가 접속할 현재 마스터의 주소를 알려 줍니다.',
  ],
  'sentinel|info-cache': [
    'Gives the latest INFO that masters and their replicas sent, and its age.',
    '마스터와 레플리카에서 마지막으로 받은 INFO와 그 뒤로 지난 시간을 보여 줍니다.',
  ],
  'sentinel|is-master-down-by-addr': [
    'Asks whether a master seems down and, with a run id, for a vote.',
    '마스터가 다운된 것으로 보이는지 묻고, run id를 주면 투표도 요청합니다.',
  ],
  'sentinel|master': [
    'Shows what this Sentinel knows of one master.',
    '이 Sentinel이 파악한 마스터의 상태를 보여 줍니다.',
  ],
  'sentinel|masters': ['Shows every master that this Sentinel watches.', '감시 중인 모든 마스터의 상태를 보여 줍니다.'],
  'sentinel|monitor': [
    'Makes this Sentinel watch a master, under a name and with a quorum.',
    '이름과 쿼럼을 정해 마스터 감시를 시작합니다.',
  ],
  'sentinel|myid': [
    'Gives the id by which other Sentinels know this one.',
    '다른 Sentinel이 이 Sentinel을 구별하는 ID를 알려 줍니다.',
  ],
  'sentinel|pending-scripts': [
    'Lists the notification scripts that are running or waiting.',
    '실행 중이거나 대기 중인 알림 스크립트를 나열합니다.',
  ],
  'sentinel|remove': ['Makes this Sentinel stop watching a master.', '이 Sentinel에서 마스터 감시를 그만둡니다.'],
  'sentinel|replicas': ['Shows the known replicas of a master.', '지금까지 발견한 마스터의 레플리카를 보여 줍니다.'],
  'sentinel|reset': [
    'Forgets the replicas, Sentinels and failover of the matching masters.',
    '패턴에 맞는 마스터의 레플리카, Sentinel, 페일오버 상태를 초기화합니다.',
  ],
  'sentinel|sentinels': [
    'Shows the other Sentinels that watch a master.',
    '같은 마스터를 감시하는 다른 Sentinel을 보여 줍니다.',
  ],
  'sentinel|set': [
    'Changes how a master is watched, on this Sentinel only.',
    '마스터의 감시 설정을 바꿉니다. 이 Sentinel에만 적용됩니다.',
  ],
  'sentinel|simulate-failure': [
    'Makes this Sentinel exit in the middle of its next failover.',
    '다음 페일오버 도중에 이 Sentinel이 종료되게 합니다.',
  ],
  'sentinel|slaves': ['The old name of SENTINEL REPLICAS.', 'SENTINEL REPLICAS의 옛 이름입니다.'],
};
