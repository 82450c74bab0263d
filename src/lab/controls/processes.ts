import { openApp, requireInstance, settle } from '../apps/open-app.ts';
import { type FaultName, inflict, parseFault, victimsOf } from '../faults.ts';
import { sentenceAbout } from '../naming.ts';
import { isUp } from '../nodes.ts';
import type { Run } from '../run.ts';
import { currentMasters } from '../topologies/masters.ts';
import { ControlError } from './control.ts';
import { noSuchNode } from './targets.ts';

const DEEDS = { ':kill': 'kill', ':restart': 'restart', ':freeze': 'freeze', ':thaw': undefined } as const;

export async function disturb(run: Run, name: FaultName, rest: string): Promise<void> {
  if (name === ':thaw' && rest.toLowerCase() === 'all') return thawAll(run);
  const fault = parseFault(run, name, rest);
  if (fault.instance !== undefined) {
    await openApp(run);
    requireInstance(run, fault.instance);
  }
  const ports = victimsOf(run, fault).map(({ port }) => port);
  run.current.note('info', await inflict(run, fault));
  const deed = DEEDS[name];
  if (deed !== undefined)
    for (const port of fault.instance === undefined ? ports : [undefined]) run.history?.noteDeed(deed, port);
  // Long enough for closed connections to be noticed.
  await run.advanceTo(run.nowMs + 1);
  if (name !== ':restart') return;
  if (fault.instance !== undefined) return settle(run, run.app!);
  // Whoever restarts a server opens redis-cli again. Otherwise each terminal's next command would fail.
  for (const { session } of new Set([...run.terminals, run.current]))
    if (ports.includes(session.port)) session.connect(session.port);
}

async function thawAll(run: Run): Promise<void> {
  const frozen = [
    ...run.nodes.all.filter(({ server }) => server.process.state === 'frozen').map(({ port }) => String(port)),
    ...(run.app?.living.filter((name) => run.app!.processOf(name)?.state === 'frozen') ?? []),
  ];
  if (frozen.length === 0) run.current.note('info', { en: 'Nothing is frozen.', ko: '멈춰 있는 프로세스가 없습니다.' });
  for (const target of frozen) await disturb(run, ':thaw', target);
}

export async function connect(run: Run, rest: string): Promise<void> {
  const masters = run.hasTopology && rest.toLowerCase() === 'master' ? currentMasters(run) : [];
  const node = masters.length === 1 ? masters[0] : run.nodes.at(Number(rest));
  if (node === undefined) throw noSuchNode(run);
  const { port } = node;
  run.current.session.connect(port);
  await run.advanceTo(run.nowMs + 1);
  if (run.world.network.isCut(run.current.process.host, node.server.process.host))
    throw new ControlError(
      sentenceAbout(node, 'does not answer: the link is cut.', '가 응답하지 않습니다. 링크가 끊겼습니다.'),
    );
  if (!isUp(node)) throw new ControlError(sentenceAbout(node, 'is not running.', '가 실행 중이 아닙니다.'));
  run.current.note('info', { en: `Opened a new connection to ${port}.`, ko: `${port}에 새로 연결했습니다.` });
}
