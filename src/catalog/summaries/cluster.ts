import type { SummaryTable } from './table.ts';

export const CLUSTER: SummaryTable = {
  asking: [
    'Lets the next command use a slot that this node is importing.',
    '이 노드가 가져오는 중인 슬롯에 다음 명령이 접근하게 합니다.',
  ],
  readonly: [
    'Lets this connection read from a cluster replica.',
    '이 연결이 클러스터 레플리카에서 읽을 수 있게 합니다.',
  ],
  readwrite: ['Undoes READONLY.', 'READONLY를 해제합니다.'],
  cluster: ['Looks at and arranges a cluster.', '클러스터를 살펴보고 구성합니다.'],
  'cluster|addslots': ['Gives this node the named slots.', '지정한 슬롯을 이 노드에 할당합니다.'],
  'cluster|addslotsrange': ['Gives this node ranges of slots.', '슬롯 범위를 이 노드에 할당합니다.'],
  'cluster|bumpepoch': [
    "Raises this node's configuration epoch without a vote.",
    '투표 없이 이 노드의 설정 에포크를 올립니다.',
  ],
  'cluster|count-failure-reports': [
    'Tells how many nodes say that a node is failing.',
    '어떤 노드의 장애를 보고한 노드가 몇 개인지 알려 줍니다.',
  ],
  'cluster|countkeysinslot': ["Counts this node's keys in one slot.", '이 노드에서 한 슬롯에 든 키의 수를 셉니다.'],
  'cluster|delslots': [
    'Makes this node forget who owns the named slots.',
    '이 노드에서 지정한 슬롯의 할당 정보를 지웁니다.',
  ],
  'cluster|delslotsrange': [
    'Makes this node forget who owns ranges of slots.',
    '이 노드에서 슬롯 범위의 할당 정보를 지웁니다.',
  ],
  'cluster|failover': ['Has this replica take over from its master.', '이 레플리카가 마스터 역할을 넘겨받게 합니다.'],
  'cluster|flushslots': [
    'Makes this empty node give up all its slots.',
    '비어 있는 이 노드의 슬롯을 모두 내려놓습니다.',
  ],
  'cluster|forget': [
    'Strikes a node from those that this node knows.',
    '이 노드가 아는 노드 목록에서 한 노드를 뺍니다.',
  ],
  'cluster|getkeysinslot': ["Lists this node's keys in one slot.", '이 노드에서 한 슬롯에 든 키를 나열합니다.'],
  'cluster|info': ["Sums up the cluster's health, as this node sees it.", '이 노드가 보는 클러스터 상태를 요약합니다.'],
  'cluster|keyslot': ['Works out which slot a key belongs to.', '키가 어느 슬롯에 속하는지 계산합니다.'],
  'cluster|links': [
    "Describes this node's connections to the other nodes.",
    '이 노드와 다른 노드 사이의 연결을 보여 줍니다.',
  ],
  'cluster|meet': ['Introduces another node to the cluster.', '다른 노드를 클러스터에 합류시킵니다.'],
  'cluster|myid': ["Tells this node's ID.", '이 노드의 ID를 알려 줍니다.'],
  'cluster|myshardid': ["Tells the ID of this node's shard.", '이 노드가 속한 샤드의 ID를 알려 줍니다.'],
  'cluster|nodes': [
    'Lists every known node with its role and slots.',
    '알고 있는 모든 노드의 역할과 슬롯을 나열합니다.',
  ],
  'cluster|replicas': ['Shows which nodes follow a master.', '한 마스터를 복제하는 노드를 보여 줍니다.'],
  'cluster|replicate': ['Makes this node follow a master.', '이 노드를 지정한 마스터의 레플리카로 만듭니다.'],
  'cluster|reset': ['Makes this node forget the cluster.', '이 노드의 클러스터 정보를 초기화합니다.'],
  'cluster|saveconfig': [
    "Writes this node's view of the cluster to disk.",
    '이 노드가 아는 클러스터 구성을 디스크에 기록합니다.',
  ],
  'cluster|set-config-epoch': [
    'Gives a fresh node its first configuration epoch.',
    '새 노드에 첫 설정 에포크를 지정합니다.',
  ],
  'cluster|setslot': ['Starts, ends or cancels the move of a slot.', '슬롯 이동을 시작하거나 마치거나 취소합니다.'],
  'cluster|shards': ['Shows each shard with its slots and nodes.', '샤드별 슬롯과 노드를 보여 줍니다.'],
  'cluster|slaves': ['The old name of CLUSTER REPLICAS.', 'CLUSTER REPLICAS의 예전 이름입니다.'],
  'cluster|slots': ['Shows which nodes serve each range of slots.', '슬롯 범위별로 담당 노드를 보여 줍니다.'],
};
