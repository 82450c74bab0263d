import * as v from 'valibot';
import { EVENT_KINDS } from '../../lab/chronicle-kinds.ts';
import { MAX_CONF_CHARACTERS } from '../../lab/scenario.ts';
import { type Blueprint, planOf } from '../../lab/topologies/plan.ts';
import { SELECTOR } from '../../lab/topologies/selectors.ts';
import { MAX_NODES, type Topology } from '../../lab/topology.ts';
import { fields, id, wholeNumber } from './fields.ts';

/** Faults take these words as they take a zone's name. */
const RESERVED_NAMES = /^([a-z]|host|master|app|traffic|client(s|\d))$/;

export const port = wholeNumber(1, 65_535);
export const conf = v.pipe(v.string(), v.maxLength(MAX_CONF_CHARACTERS));

export const selector = v.pipe(
  v.string(),
  v.regex(
    SELECTOR,
    'expected a port, master, masters, replicas, sentinels, servers, all, "slot 866", "key k" or "zone east"',
  ),
);

export const eventPattern = {
  nodeEvent: v.pipe(
    v.union([v.string(), v.array(v.string())]),
    v.transform((kinds) => [kinds].flat()),
    v.array(v.picklist(EVENT_KINDS)),
  ),
  on: v.exactOptional(port),
  about: v.exactOptional(port),
  text: v.exactOptional(v.string()),
};

const count = (least: number): v.ExactOptionalSchema<v.GenericSchema<string, number>, undefined> =>
  v.exactOptional(wholeNumber(least, MAX_NODES));

export const layout = fields({
  masters: count(0),
  replicas: count(0),
  sentinels: count(0),
  quorum: count(1),
  spares: count(0),
  sentinelConf: v.exactOptional(conf),
  nodeConf: v.exactOptional(v.record(v.pipe(v.string(), v.digits('expected a port')), conf)),
  zones: v.exactOptional(
    v.record(
      v.pipe(
        id,
        v.check((name) => !RESERVED_NAMES.test(name), 'this word already means something to :kill or :partition'),
      ),
      v.array(port),
    ),
  ),
});

const ONLY_FOR: Readonly<Record<string, readonly Topology[]>> = {
  masters: ['cluster'],
  sentinels: ['sentinel'],
  quorum: ['replicated', 'sentinel'],
  sentinelConf: ['replicated', 'sentinel'],
};

/** What the fields get wrong together. */
export function layoutProblem(blueprint: Blueprint): string | undefined {
  const { topology = 'standalone', layout } = blueprint;
  if (layout === undefined) return undefined;
  if (topology === 'standalone') return '"layout" needs a "topology" of several nodes';
  const misplaced = Object.keys(layout).find((field) => ONLY_FOR[field]?.includes(topology) === false);
  if (misplaced !== undefined) return `"${misplaced}" means nothing in the ${topology} topology`;
  const ports = planOf(blueprint).map((node) => node.port);
  if (ports.length === 0 || ports.length > MAX_NODES) return `a lab has 1 to ${MAX_NODES} nodes, not ${ports.length}`;
  const placed = Object.values(layout.zones ?? {}).flat();
  const unknown = placed.find((each) => !ports.includes(each));
  if (unknown !== undefined) return `"zones" names ${unknown}, but the nodes are ${ports.join(', ')}`;
  if (new Set(placed).size < placed.length) return 'a node can be in only one zone';
  // A node that `:add` starts later may have lines too.
  const beyond = Object.keys(layout.nodeConf ?? {}).find(
    (each) => Number(each) < ports[0]! || Number(each) >= ports[0]! + MAX_NODES,
  );
  return beyond && `"nodeConf" names ${beyond}, but the nodes are ${ports.join(', ')}`;
}
