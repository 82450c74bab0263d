import { bytesToText } from '../../resp/bytes.ts';
import { isError } from '../../resp/reply.ts';
import { SLOT_COUNT } from '../../resp/slots.ts';
import { boot, storeConf } from '../boot.ts';
import { ControlError } from '../controls/control.ts';
import type { LabNode, Nodes } from '../nodes.ts';
import { Pipeline } from '../pipeline.ts';
import { type Blueprint, confOf, type PlannedNode, planOf } from './plan.ts';

const LOOK_EVERY_US = 100_000;
const PATIENCE_US = 60_000_000;

/** Starts one node from the file that its part in the topology calls for. */
export async function startNode(nodes: Nodes, blueprint: Blueprint, plan: PlannedNode, zone?: string): Promise<void> {
  const node = nodes.add(plan.port, plan.role === 'sentinel' ? 'sentinel' : 'data', zone);
  storeConf(node, confOf(blueprint, plan));
  await boot(node);
}

/** Sets a topology up as an operator would, and runs the clock until it has settled. Throws `ControlError` if it does not. */
export async function formTopology(nodes: Nodes, blueprint: Blueprint, firstPort?: number): Promise<void> {
  const plan = planOf(blueprint, firstPort);
  const having = (...roles: PlannedNode['role'][]): PlannedNode[] => plan.filter(({ role }) => roles.includes(role));
  const zones = Object.entries(blueprint.layout?.zones ?? {});
  const start = async (planned: readonly PlannedNode[]): Promise<void> => {
    for (const each of planned)
      await startNode(nodes, blueprint, each, zones.find(([, ports]) => ports.includes(each.port))?.[0]);
  };
  const [masters, replicas, sentinels] = [having('master'), having('replica'), having('sentinel')];
  await start([...masters, ...replicas]);
  if (blueprint.topology === 'cluster') await joinCluster(nodes, masters, replicas);
  await until(nodes, 'the replicas did not synchronise', replicas, (node, { masterPort }) =>
    isInStep(node, nodes.at(masterPort)!),
  );
  // Only now, since a Sentinel asks its master for replicas just once in ten seconds.
  await start(having('sentinel', 'spare'));
  await until(nodes, 'the Sentinels did not find every node', sentinels, ({ server: { mode } }) => {
    const watched = mode?.name === 'sentinel' ? mode.facts.masters[0] : undefined;
    return watched?.replicaPorts.length === replicas.length && watched.sentinelPorts.length === sentinels.length - 1;
  });
  if (blueprint.topology === 'cluster') await untilAgreed(nodes, [...masters, ...replicas], replicas.length);
  // For new links to carry their first questions and answers.
  await nodes.world.clock.runFor(LOOK_EVERY_US);
}

function isInStep({ port, server }: LabNode, master: LabNode): boolean {
  const listed = master.server.replication?.facts.replicas.find((replica) => replica.port === port);
  // A master holds its stream back until the replica has acknowledged the snapshot.
  return server.replication?.facts.master?.link === 'up' && listed?.online === true;
}

async function joinCluster(nodes: Nodes, masters: PlannedNode[], replicas: PlannedNode[]): Promise<void> {
  const members = [...masters, ...replicas];
  const boundary = (index: number): number => Math.round((index * SLOT_COUNT) / masters.length);
  for (const [index, { port, role }] of members.entries()) {
    const commands: (string | number)[][] = [['SET-CONFIG-EPOCH', index + 1]];
    if (role === 'master') commands.push(['ADDSLOTSRANGE', boundary(index), boundary(index + 1) - 1]);
    for (const other of members.slice(0, index)) commands.push(['MEET', '127.0.0.1', other.port]);
    await order(nodes, port, commands);
  }
  await untilAgreed(nodes, members, 0);
  for (const { port, masterPort } of replicas) {
    const { mode } = nodes.at(masterPort)!.server;
    await order(nodes, port, [['REPLICATE', mode!.facts.id]]);
  }
}

function untilAgreed(nodes: Nodes, members: readonly PlannedNode[], replicaCount: number): Promise<void> {
  const ids = members.map(({ port }) => nodes.at(port)!.server.mode?.facts.id);
  return until(nodes, 'the cluster did not come to agree', members, ({ server: { mode } }) => {
    if (mode?.name !== 'cluster') return false;
    const { state, nodes: known } = mode.facts;
    return (
      state === 'ok' &&
      ids.every((id) => known.some((other) => other.id === id)) &&
      known.filter(({ role }) => role === 'replica').length === replicaCount
    );
  });
}

/** Sends `CLUSTER` commands, and waits for their replies. */
async function order(nodes: Nodes, port: number, commands: readonly (string | number)[][]): Promise<void> {
  const { world } = nodes;
  const { requirepass } = nodes.at(port)!.server.settings;
  let failure: string | undefined;
  const pipeline = new Pipeline(world.spawn('operator'), port, (reply) => {
    if (isError(reply)) failure ??= bytesToText(reply.text);
  });
  if (requirepass !== '') pipeline.send([['AUTH', requirepass]]);
  pipeline.send(commands.map((args) => ['CLUSTER', ...args.map(String)]));
  while (pipeline.pending > 0 && pipeline.socket.open) await world.clock.runFor(1000);
  pipeline.socket.close();
  if (failure !== undefined) throw unformed(`${port}: ${failure}`);
}

async function until(
  nodes: Nodes,
  otherwise: string,
  planned: readonly PlannedNode[],
  holds: (node: LabNode, plan: PlannedNode) => boolean,
): Promise<void> {
  const { clock } = nodes.world;
  const deadlineUs = clock.nowUs + PATIENCE_US;
  while (!planned.every((plan) => holds(nodes.at(plan.port)!, plan))) {
    if (clock.nowUs >= deadlineUs) throw unformed(`${otherwise} within a minute`);
    await clock.runFor(LOOK_EVERY_US);
  }
}

function unformed(reason: string): ControlError {
  return new ControlError({
    en: `The topology could not be formed: ${reason}`,
    ko: `토폴로지를 구성하지 못했습니다: ${reason}`,
  });
}
