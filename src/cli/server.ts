import { randomBytes, randomInt } from 'node:crypto';
import { isUp, Nodes } from '../lab/nodes.ts';
import { type PlannedNode, planOf } from '../lab/topologies/plan.ts';
import type { Topology } from '../lab/topology.ts';
import { bytesFromText } from '../resp/bytes.ts';
import { World } from '../world/world.ts';
import { Bridge } from './bridge.ts';

/** Redis's only way out of an endless script that has written is to lose the data, and here none of it is on disk. */
const UNKILLABLE_SCRIPT_MS = 30_000;
/** A topology's world begins this long ago, so that it settles in simulated time and nobody waits for that. */
const HEAD_START_MS = 20_000;
const LAST_PORT = 65_535;
const BUS_PORT_OFFSET = 10_000;
const MAX_PORT_SEARCHES = 100;

export interface RunningServer {
  /** The first of the ports. */
  readonly port: number;
  readonly nodes: readonly PlannedNode[];
  stop(): void;
}

/** A topology on real ports, counted from `requestedPort`. With 0, from any that has enough free ones after it. */
export async function startServer(
  host: string,
  requestedPort: number,
  topology: Topology = 'standalone',
): Promise<RunningServer> {
  const epochMs = Date.now() - (topology === 'standalone' ? 0 : HEAD_START_MS);
  const world = new World({ seed: randomInt(2 ** 31), epochMs, latencyUs: 0 });
  const bridge = new Bridge(world, (error) => console.error('Keydojo internal error:', error));
  const nodes = new Nodes(world, {
    delays: false,
    unkillableScriptMs: UNKILLABLE_SCRIPT_MS,
    // Snapshots would go to a simulated disk that ends with the process, so none are taken unasked.
    save: '',
    bind: host,
    realProcess: {
      pid: process.pid,
      executable: bytesFromText(process.execPath),
      secretHex: (digits) => randomBytes(digits).toString('hex').slice(0, digits),
    },
  });
  nodes.observe(({ port }) => ({
    exited: () => {
      bridge.stopListening(port);
      if (!nodes.all.some(isUp)) setImmediate(() => bridge.close());
    },
  }));
  try {
    const port = await bindPorts(bridge, host, requestedPort, topology);
    if (topology === 'standalone') nodes.add(port);
    else await (await import('../lab/topologies/form.ts')).formTopology(nodes, { topology }, port);
    await bridge.open();
    return { port, nodes: planOf({ topology }, port), stop: () => bridge.close() };
  } catch (error) {
    bridge.close();
    throw error;
  }
}

/** Binds all of a topology's ports or none, and gives the first. */
async function bindPorts(bridge: Bridge, host: string, requestedPort: number, topology: Topology): Promise<number> {
  const count = planOf({ topology }).length;
  const highest = LAST_PORT - (topology === 'cluster' ? BUS_PORT_OFFSET : 0) - count + 1;
  const tooHigh = new Error(`the ${topology} topology must start at port ${highest} or below`);
  if (requestedPort > highest) throw tooHigh;
  for (let searches = 1; ; searches++) {
    const bound: number[] = [];
    try {
      bound.push(await bridge.listen(host, requestedPort));
      if (bound[0]! > highest) throw tooHigh;
      while (bound.length < count) bound.push(await bridge.listen(host, bound.at(-1)! + 1));
      return bound[0]!;
    } catch (error) {
      for (const port of bound) bridge.stopListening(port);
      if (requestedPort !== 0 || bound.length === 0 || searches === MAX_PORT_SEARCHES) throw error;
    }
  }
}
