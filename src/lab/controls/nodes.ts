import { faultyLinksOf } from '../parties.ts';
import type { Run } from '../run.ts';
import { table } from '../table.ts';
import { type NodeView, viewNode } from '../views/topology.ts';
import { ControlError } from './control.ts';

const MAX_SHOWN_RANGES = 4;

/** Like `INFO`, it is the same in every language, so that a transcript can show it. */
export function listNodes(run: Run, rest: string): void {
  if (rest !== '')
    throw new ControlError({ en: 'Write :nodes, with nothing after it.', ko: ':nodes 뒤에는 아무것도 적지 않습니다.' });
  const views = run.nodes.all.map((node) => viewNode(run, node));
  const zoned = views.some(({ zone }) => zone !== undefined);
  const rows = views.map((view) => {
    const { port, zone = '-', state, role = '-', keys = '-' } = view;
    return [String(port), ...(zoned ? [zone] : []), state, role, String(keys), beliefsOf(view).join(', ')];
  });
  const head = ['port', ...(zoned ? ['zone'] : []), 'state', 'role', 'keys', 'as it sees things'];
  run.current.report([table([head, ...rows]), ...linkLines(run)].join('\n'));
}

function beliefsOf({ replication, sentinel, cluster, lagBytes }: NodeView): string[] {
  const parts: string[] = [];
  const { master, replicas = [] } = replication ?? {};
  if (master) parts.push(`follows ${master.port}`, `link ${master.link}`);
  if (lagBytes) parts.push(`${lagBytes} bytes behind`);
  const slots = cluster?.nodes.find(({ id }) => id === cluster.id)?.slots ?? [];
  const ranges = slots.map(([first, last]) => (first === last ? first : `${first}-${last}`));
  if (ranges.length > 0)
    parts.push(`slots ${ranges.slice(0, MAX_SHOWN_RANGES).join(' ')}${ranges.length > MAX_SHOWN_RANGES ? ' …' : ''}`);
  if (replicas.length > 0)
    parts.push(
      `replicas ${replicas
        .map(({ port }) => port)
        .sort()
        .join(' ')}`,
    );
  if (cluster) parts.push(cluster.nodes.length === 1 ? 'alone' : `cluster ${cluster.state}`);
  for (const { port, health } of cluster?.nodes ?? []) if (health !== 'ok') parts.push(`${port} ${health}`);
  for (const { name, port, health, quorum } of sentinel?.masters ?? [])
    parts.push(`${name} ${port} ${health}`, `quorum ${quorum}`);
  return parts;
}

function linkLines(run: Run): string[] {
  const farEnds = new Map<string, string[]>();
  for (const { between, cut, delayMs } of faultyLinksOf(run)) {
    const start = `${cut ? 'cut' : `+${delayMs} ms`}: ${between[0]} |`;
    farEnds.set(start, [...(farEnds.get(start) ?? []), between[1]]);
  }
  return [...farEnds].map(([start, names]) => `${start} ${names.sort().join(' ')}`).sort();
}
