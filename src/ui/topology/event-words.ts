import type { Localized } from '../../catalog/localized.ts';
import type { EventEntry } from '../../lab/views/events.ts';

export type NodeEntry = Extract<EventEntry, { source: 'node' }>;

const both = (en: string, ko: string): Localized => ({ en, ko });

/** The Sentinel events that have no kind of their own, yet carry the story. */
function sentinelStep({ text, aboutPort: other }: NodeEntry): Localized | undefined {
  const words: Record<string, Localized> = {
    '+new-epoch': both('moves on to a new epoch', '새 에포크로 넘어갑니다'),
    '-odown': both(`no longer has a quorum against ${other}`, `${other} 장애에 대한 쿼럼이 풀렸습니다`),
    '+failover-state-select-slave': both('looks for the best replica', '가장 알맞은 레플리카를 찾습니다'),
    '+failover-state-send-slaveof-noone': both(
      `orders ${other} to become master`,
      `${other}에 마스터가 되라고 지시합니다`,
    ),
    '+failover-state-wait-promotion': both(`waits for ${other} to confirm`, `${other}의 승격을 기다립니다`),
    '+promoted-slave': both(`sees that ${other} is now a master`, `${other}의 승격을 확인했습니다`),
    '+failover-state-reconf-slaves': both('turns to the other replicas', '나머지 레플리카를 재설정하기 시작합니다'),
    '+slave-reconf-sent': both(`points ${other} at the new master`, `${other}에 새 마스터를 알려 줍니다`),
    '+slave-reconf-inprog': both(`sees ${other} turn to the new master`, `${other}의 마스터 변경을 확인했습니다`),
    '+slave-reconf-done': both(`sees ${other} in step again`, `${other}의 동기화 완료를 확인했습니다`),
    '+config-update-from': both(`hears of a newer master from ${other}`, `${other}에게서 새 마스터 소식을 듣습니다`),
    '+failover-end': both('ends the failover', '페일오버를 마칩니다'),
    '+failover-end-for-timeout': both('stops waiting for the replicas', '레플리카를 더 기다리지 않습니다'),
    '-failover-abort-no-good-slave': both('gives up: no replica is fit', '알맞은 레플리카가 없어 포기합니다'),
    '-failover-abort-slave-timeout': both('gives up: the promotion took too long', '승격이 늦어져 포기합니다'),
    '+convert-to-slave': both(`orders ${other} to become a replica`, `${other}에 레플리카가 되라고 지시합니다`),
    '+fix-slave-config': both(`points ${other} at the right master`, `${other}의 마스터 설정을 바로잡습니다`),
    '+reboot': both(`notices that ${other} has restarted`, `${other}의 재시작을 알아챕니다`),
    '+tilt': both('distrusts its clock, and holds still', '시계를 믿을 수 없어 동작을 보류합니다'),
    '-tilt': both('trusts its clock again', '다시 정상 동작합니다'),
    '+monitor': both('starts to watch a master', '마스터 감시를 시작합니다'),
    '-monitor': both('stops watching a master', '마스터 감시를 그만둡니다'),
    '+set': both('changes a setting', '설정을 바꿉니다'),
  };
  return words[text.split(' ')[0]!];
}

/** What the node did, in a sentence that follows its port. No Korean particle here depends on how a number is read. */
export function plainWords(entry: NodeEntry): Localized {
  const { port, text, aboutPort, epoch } = entry;
  const other = aboutPort ?? '?';
  const bySentinel = /^[+-]/.test(text);
  switch (entry.kind) {
    case 'started':
      return both('starts', '시작합니다');
    case 'killed':
      return both('is killed', '강제 종료됩니다');
    case 'exited':
      return both('shuts down', '종료합니다');
    case 'frozen':
      return both('freezes', '멈춥니다');
    case 'thawed':
      return both('runs again', '다시 움직입니다');
    case 'link-up':
      return both(`is in step with ${other}`, `${other} 복제가 연결됩니다`);
    case 'link-down':
      return both(`loses its link to ${other}`, `${other} 복제가 끊깁니다`);
    case 'full-sync':
      return both(`replaces its data with a full copy of ${other}`, `데이터를 ${other}의 전체 사본으로 바꿉니다`);
    case 'partial-sync':
      return both(`gets only what it missed from ${other}`, `${other}에서 놓친 부분만 받아 옵니다`);
    case 'became-master':
      return both('becomes a master', '마스터가 됩니다');
    case 'became-replica':
      return both(`becomes a replica of ${other}`, `${other}의 레플리카가 됩니다`);
    case 'suspected':
      return both(`suspects that ${other} is down`, `${other} 장애를 의심합니다`);
    case 'agreed-down':
      return bySentinel
        ? both(`has a quorum that ${other} is down`, `쿼럼을 채워 ${other} 장애를 확정합니다`)
        : both(`holds ${other} to have failed`, `${other} 장애를 확정합니다`);
    case 'recovered':
      return both(`no longer holds ${other} to be down`, `${other} 장애 판정을 거둡니다`);
    case 'discovered':
      return both(`learns of ${other}`, `${other} 노드를 알게 됩니다`);
    case 'election-began':
      return both(`asks for votes in epoch ${epoch}`, `에포크 ${epoch} 선거에 나섭니다`);
    case 'voted':
      return aboutPort === port
        ? both(`votes for itself in epoch ${epoch}`, `에포크 ${epoch}에서 자신에게 투표합니다`)
        : both(`votes for ${other} in epoch ${epoch}`, `에포크 ${epoch}에서 ${other}에 투표합니다`);
    case 'elected':
      return bySentinel
        ? both('leads the failover', '페일오버를 이끌 리더가 됩니다')
        : both(`wins the election of epoch ${epoch}`, `에포크 ${epoch} 선거에서 이깁니다`);
    case 'election-failed':
      return both('is not elected', '선출되지 못했습니다');
    case 'replica-chosen':
      return both(`chooses ${other} as the next master`, `다음 마스터로 ${other} 노드를 고릅니다`);
    case 'master-switched':
      return both(`takes ${other} for the master now`, `이제 ${other} 노드를 마스터로 봅니다`);
    case 'slots-changed':
      return both(`records ${other} as the owner of slots`, `${other} 노드를 슬롯의 담당으로 기록합니다`);
    case 'cluster-down':
      return both('stops serving: to it, the cluster is down', '클러스터가 중단되었다고 보고 요청을 거부합니다');
    case 'cluster-ok':
      return both('serves again: to it, the cluster is up', '클러스터가 정상이라고 보고 요청을 받습니다');
    case 'step':
      return sentinelStep(entry) ?? both('updates its records', '기록을 갱신합니다');
  }
}
