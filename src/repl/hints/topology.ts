import { findCommand, SENTINEL_NODE } from '../../catalog/commands.ts';
import type { Localized } from '../../catalog/localized.ts';
import type { Rule } from './attempt.ts';

/** Errors that come of where a command was sent, or of the state of the nodes. */
const BY_ERROR: readonly (readonly [RegExp, Localized])[] = [
  [
    /^TRYAGAIN /,
    {
      en: 'This slot is being moved, and the keys are not all on one node just now. Try again once the move has ended.',
      ko: '이 슬롯은 이동 중이어서 지금은 키가 한 노드에 모여 있지 않습니다. 이동이 끝난 뒤 다시 시도하세요.',
    },
  ],
  [
    /^CROSSSLOT /,
    {
      en: 'Keys used together must share a slot. Give them one hash tag, as in {user:1}:name and {user:1}:cart. CLUSTER KEYSLOT shows a slot.',
      ko: '함께 쓰는 키는 같은 슬롯에 있어야 합니다. {user:1}:name, {user:1}:cart처럼 같은 hash tag를 붙이세요. 슬롯은 CLUSTER KEYSLOT으로 확인합니다.',
    },
  ],
  [
    /^CLUSTERDOWN Hash slot not served/,
    {
      en: "This node knows of no owner for the key's slot. CLUSTER NODES shows which slots are assigned.",
      ko: '이 노드가 알기로는 이 키의 슬롯을 맡은 노드가 없습니다. 슬롯 할당은 CLUSTER NODES로 확인합니다.',
    },
  ],
  [
    /^CLUSTERDOWN /,
    {
      en: 'Some slot has no working master, or this node cannot reach most masters, or it has only just started. See CLUSTER INFO and CLUSTER NODES.',
      ko: '정상 마스터가 없는 슬롯이 있거나, 이 노드가 과반수의 마스터와 통신하지 못하거나, 방금 시작된 상태입니다. CLUSTER INFO와 CLUSTER NODES를 확인하세요.',
    },
  ],
  [
    /^READONLY /,
    {
      en: 'This node is a replica, and writes go to its master. ROLE shows where that is.',
      ko: '이 노드는 레플리카이므로 쓰기는 마스터로 보내야 합니다. 마스터의 주소는 ROLE로 확인합니다.',
    },
  ],
  [
    /^MASTERDOWN /,
    {
      en: 'This replica has no link to its master, and is set to refuse rather than serve stale data. See INFO replication.',
      ko: '이 레플리카는 마스터와 연결되어 있지 않고, 오래된 데이터를 주는 대신 거부하도록 설정되어 있습니다. INFO replication을 확인하세요.',
    },
  ],
  [
    /^NOREPLICAS /,
    {
      en: 'Fewer replicas are connected and keeping up than min-replicas-to-write asks for. INFO replication shows each one and its lag.',
      ko: '제때 응답하는 레플리카 수가 min-replicas-to-write보다 적습니다. 레플리카별 lag은 INFO replication으로 확인합니다.',
    },
  ],
];

export const nodeState: Rule = ({ error }) => BY_ERROR.find(([shape]) => shape.test(error))?.[1];

export const redirect: Rule = ({ error }) => {
  const [, kind, slot, port] = /^(MOVED|ASK) (\d{1,5}) \S*:(\d{1,5})$/.exec(error) ?? [];
  if (kind === undefined) return undefined;
  if (kind === 'MOVED') {
    return {
      en: `Slot ${slot} belongs to the node on ${port}. Send the command there (redis-cli -p ${port}), or type redis-cli -c to follow redirects.`,
      ko: `${slot}번 슬롯은 ${port} 노드가 맡고 있습니다. 그 노드에서 실행하거나(redis-cli -p ${port}), redis-cli -c를 입력해 리다이렉트를 따라가세요.`,
    };
  }
  return {
    en: `Slot ${slot} is moving to ${port}, and the key is not here. Send ASKING there, then the command. redis-cli -c does both.`,
    ko: `${slot}번 슬롯은 ${port} 노드로 이동 중이고, 이 키는 여기에 없습니다. 그 노드에 ASKING을 보낸 뒤 명령을 다시 보내세요. redis-cli -c는 이를 대신해 줍니다.`,
  };
};

/** For an unknown command that the other kind of node has. */
export const wrongKindOfNode: Rule = ({ args, command }) => {
  if (command === undefined) return undefined;
  if (findCommand(args[0]!) === undefined) {
    return {
      en: 'Only a Sentinel has this command, and this node holds data. Connect to a Sentinel first, with redis-cli -p and its port.',
      ko: 'Sentinel에만 있는 명령인데, 이 노드는 데이터 노드입니다. redis-cli -p에 Sentinel의 포트를 지정해 먼저 접속하세요.',
    };
  }
  if (SENTINEL_NODE.find(args[0]!) !== undefined) return undefined;
  return {
    en: 'This node lacks the command: it is a Sentinel, or the command was renamed. A Sentinel holds no data; SENTINEL GET-MASTER-ADDR-BY-NAME says which node does.',
    ko: '이 노드에는 없는 명령입니다. Sentinel이거나 명령 이름이 바뀐 경우입니다. Sentinel에는 데이터가 없으니 SENTINEL GET-MASTER-ADDR-BY-NAME으로 마스터를 찾으세요.',
  };
};
