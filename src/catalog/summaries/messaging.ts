import type { SummaryTable } from './table.ts';

export const MESSAGING: SummaryTable = {
  xack: ['Tells a consumer group that entries have been dealt with.', '엔트리 처리가 끝났음을 컨슈머 그룹에 알립니다.'],
  xadd: ['Writes an entry at the end of a stream and tells its ID.', '스트림 끝에 엔트리를 추가하고 ID를 알려 줍니다.'],
  xautoclaim: [
    'Finds entries left pending too long and hands them to a consumer.',
    '오래 처리되지 않은 엔트리를 찾아 지정한 컨슈머에게 넘깁니다.',
  ],
  xclaim: [
    'Hands named pending entries to another consumer.',
    '처리 대기 중인 특정 엔트리를 다른 컨슈머에게 넘깁니다.',
  ],
  xdel: ['Removes stream entries by ID.', 'ID로 스트림 엔트리를 삭제합니다.'],
  xgroup: ['Manages the consumer groups of a stream.', '스트림의 컨슈머 그룹을 관리합니다.'],
  'xgroup|create': [
    'Starts a consumer group at a position of a stream.',
    '스트림의 지정한 위치에서 시작하는 컨슈머 그룹을 만듭니다.',
  ],
  'xgroup|createconsumer': [
    'Adds a consumer to a group before it has read anything.',
    '아직 읽은 적 없는 컨슈머를 그룹에 미리 추가합니다.',
  ],
  'xgroup|delconsumer': [
    'Drops a consumer, and its pending entries, from a group.',
    '그룹에서 컨슈머와 그 처리 대기 기록을 삭제합니다.',
  ],
  'xgroup|destroy': ['Drops a consumer group and all that it remembers.', '컨슈머 그룹과 그 기록을 모두 삭제합니다.'],
  'xgroup|setid': ['Moves the position that a group reads from next.', '그룹이 다음에 읽을 위치를 옮깁니다.'],
  xinfo: ['Looks into a stream, its groups and its consumers.', '스트림과 그룹, 컨슈머의 상태를 살펴봅니다.'],
  'xinfo|consumers': ['Describes each consumer of a group.', '그룹에 속한 각 컨슈머의 상태를 보여 줍니다.'],
  'xinfo|groups': ['Describes each consumer group of a stream.', '스트림에 있는 각 컨슈머 그룹의 상태를 보여 줍니다.'],
  'xinfo|stream': [
    'Describes a stream: its length, IDs and both ends.',
    '스트림의 길이, ID, 처음과 마지막 엔트리를 보여 줍니다.',
  ],
  xlen: ['Counts the entries of a stream.', '스트림의 엔트리 수를 셉니다.'],
  xpending: [
    'Shows the entries that were delivered but not yet acknowledged.',
    '전달됐지만 아직 XACK되지 않은 엔트리를 보여 줍니다.',
  ],
  xrange: ['Reads a stream between two IDs, oldest first.', '두 ID 사이의 엔트리를 오래된 것부터 읽습니다.'],
  xread: [
    'Reads what came after an ID in streams, and can wait for more.',
    '지정한 ID 이후의 엔트리를 읽으며, 새 엔트리를 기다릴 수도 있습니다.',
  ],
  xreadgroup: [
    'Reads as one consumer of a group, which shares out the entries.',
    '엔트리를 나누어 받는 컨슈머 그룹의 일원으로 읽습니다.',
  ],
  xrevrange: ['Reads a stream between two IDs, newest first.', '두 ID 사이의 엔트리를 최신 것부터 읽습니다.'],
  xsetid: ['Overrides the last ID that a stream remembers.', '스트림이 기억하는 마지막 ID를 바꿉니다.'],
  xtrim: [
    "Drops a stream's oldest entries, by length or by ID.",
    '길이나 ID를 기준으로 스트림의 오래된 엔트리를 버립니다.',
  ],
  psubscribe: ['Starts receiving from every channel that fits a pattern.', '패턴에 맞는 모든 채널을 구독합니다.'],
  publish: [
    "Sends a message to a channel's current subscribers; nothing is kept.",
    '지금 채널을 구독 중인 클라이언트에 메시지를 보냅니다. 저장되지는 않습니다.',
  ],
  pubsub: ['Looks at channels and subscriptions.', '채널과 구독 현황을 살펴봅니다.'],
  'pubsub|channels': ['Lists the channels that have a subscriber.', '구독자가 있는 채널을 나열합니다.'],
  'pubsub|numpat': ['Counts the different patterns that are subscribed to.', '구독 중인 서로 다른 패턴의 수를 셉니다.'],
  'pubsub|numsub': ['Counts the subscribers of each named channel.', '지정한 채널마다 구독자 수를 셉니다.'],
  'pubsub|shardchannels': ['Lists the shard channels that have a subscriber.', '구독자가 있는 샤드 채널을 나열합니다.'],
  'pubsub|shardnumsub': [
    'Counts the subscribers of each named shard channel.',
    '지정한 샤드 채널마다 구독자 수를 셉니다.',
  ],
  punsubscribe: ['Ends pattern subscriptions.', '패턴 구독을 해제합니다.'],
  spublish: [
    'PUBLISH that stays within one shard of a cluster.',
    '클러스터의 한 샤드 안에서만 전달되는 PUBLISH입니다.',
  ],
  ssubscribe: ['Starts receiving what SPUBLISH sends to shard channels.', 'SPUBLISH로 보내는 샤드 채널을 구독합니다.'],
  subscribe: [
    'Starts receiving what is published to channels from now on.',
    '채널을 구독해 이후에 발행되는 메시지를 받습니다.',
  ],
  sunsubscribe: ['Ends shard channel subscriptions.', '샤드 채널 구독을 해제합니다.'],
  unsubscribe: ['Ends channel subscriptions.', '채널 구독을 해제합니다.'],
};
