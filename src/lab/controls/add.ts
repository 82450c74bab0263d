import { hostOf, type LabNode } from '../nodes.ts';
import type { Run } from '../run.ts';
import { startNode } from '../topologies/form.ts';
import { currentMasters } from '../topologies/masters.ts';
import type { PlannedNode } from '../topologies/plan.ts';
import { MAX_NODES, type Topology } from '../topology.ts';
import { ControlError } from './control.ts';

/** A cluster's new node is always empty: joining is the learner's work. */
const ROLES: Readonly<Record<Topology, readonly string[]>> = {
  standalone: [],
  replicated: ['node', 'replica', 'sentinel'],
  sentinel: ['node', 'replica', 'sentinel'],
  cluster: ['node'],
};

export async function add(run: Run, rest: string): Promise<void> {
  const { nodes, scenario } = run;
  const { role, zone } = parse(run, rest);
  if (nodes.all.length >= MAX_NODES) {
    throw new ControlError({
      en: `A lab has at most ${MAX_NODES} nodes.`,
      ko: `노드는 최대 ${MAX_NODES}개까지 둘 수 있습니다.`,
    });
  }
  const port = nodes.all.at(-1)!.port + 1;
  const neighbour = nodes.all.find((node) => zone !== undefined && node.zone === zone);
  run.chronicle.add(port, { kind: 'started', text: 'started' });
  if (neighbour !== undefined) shareFaults(run, neighbour, port);
  await startNode(nodes, scenario, { port, role, masterPort: currentMasters(run)[0]?.port }, zone);
  run.current.note('info', {
    en: `Started node ${port}${zone === undefined ? '' : ` in ${zone}`}. :conf ${port} shows its file.`,
    ko: `${zone === undefined ? '' : `${zone}에서 `}${port} 노드를 시작했습니다. 설정 파일은 :conf ${port}로 볼 수 있습니다.`,
  });
  await run.advanceTo(run.nowMs + 1);
}

function parse({ scenario }: Run, rest: string): { role: PlannedNode['role']; zone: string | undefined } {
  const roles = ROLES[scenario.topology ?? 'standalone'];
  const zones = Object.keys(scenario.layout?.zones ?? {});
  if (roles.length === 0) {
    throw new ControlError({
      en: 'This lab has a single server. Nodes can be added to the other topologies.',
      ko: '이 실습은 서버 하나만 사용합니다. 노드는 다른 토폴로지에서 추가할 수 있습니다.',
    });
  }
  const [role = '', zone, ...extra] = (rest || 'node').toLowerCase().split(/\s+/);
  // Where there are zones, a node outside them all would be beyond the reach of every outage.
  const placed = zone === undefined ? zones.length === 0 : zones.includes(zone);
  if (roles.includes(role) && placed && extra.length === 0)
    return { role: role === 'replica' || role === 'sentinel' ? role : 'spare', zone };
  const usage = `:add ${roles.join('|')} ${zones.join('|')}`.trimEnd();
  throw new ControlError({ en: `Write ${usage}.`, ko: `${usage} 형식으로 적어 주세요.` });
}

/** A node that starts in a zone which is cut off is cut off too. */
function shareFaults({ world: { network }, nodes }: Run, neighbour: LabNode, port: number): void {
  const inside = nodes.all.filter(({ zone }) => zone === neighbour.zone).map(({ server }) => server.process.host);
  for (const { hosts, cut, extraDelayUs } of network.faults) {
    const far = hosts.find((host) => !inside.includes(host));
    if (far === undefined || !hosts.includes(neighbour.server.process.host)) continue;
    if (cut) network.partition(hostOf(port), far);
    network.delay(hostOf(port), far, extraDelayUs);
  }
}
