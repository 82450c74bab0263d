import { EPOCH_MS } from '../../support/engine.ts';
import * as invariants from './invariants.ts';
import { promote, repairSlot } from './operator.ts';
import { type Kind, Schedule } from './schedule.ts';
import { type Dataset, ownerOf, readDataset, type Survey, survey } from './survey.ts';

const PATIENCE_MS = 300_000;
const SURVEY_GAP_MS = 2000;
/** Agreement must last through this many surveys, by when every short-lived key has expired too. */
const STEADY_SURVEYS = 4;
const REPAIR_AFTER_MS = 30_000;

export interface Verdict {
  readonly breaches: string[];
  readonly counts: Record<string, number>;
  /** The faults and every node's log, in order. */
  story(): string;
}

/** Runs one seed's schedule, heals everything, and holds the result against the invariants. */
export async function trial(kind: Kind, seed: number): Promise<Verdict> {
  const schedule = new Schedule(kind, seed);
  const verdict: Verdict = { breaches: [], counts: {}, story: () => storyOf(schedule) };
  try {
    await schedule.start();
    const ids = await idsOf(schedule);
    await schedule.makeTrouble();
    await schedule.heal();
    const settled = await settle(schedule, verdict);
    if (kind !== 'replicated') judgeElections(schedule, ids, verdict);
    if (verdict.breaches.length === 0) await judgeData(schedule, settled, verdict);
  } catch (error) {
    verdict.breaches.push(`internal error: ${(error as Error).stack}`);
  }
  verdict.breaches.push(...schedule.stage.internalErrors);
  return verdict;
}

async function idsOf({ stage, ports, isCluster }: Schedule) {
  const ids = new Map<number, string>();
  for (const port of ports) ids.set(port, String(await stage.ask(port, isCluster ? 'CLUSTER MYID' : 'SENTINEL MYID')));
  return ids;
}

async function settle(schedule: Schedule, { breaches, counts }: Verdict): Promise<Survey> {
  const { stage, kind, dataPorts, sentinelPorts } = schedule;
  const agreement = schedule.isCluster ? invariants.oneOwnerPerSlot : invariants.oneMaster;
  const beganMs = stage.nowMs;
  let mayIntervene = kind === 'replicated' || kind === 'cluster';
  for (let steady = 0; ; await stage.sleep(SURVEY_GAP_MS)) {
    const found = await survey(stage, dataPorts, sentinelPorts);
    const damaged = damagedSlots(schedule, found);
    const faults = [
      ...agreement(found),
      ...invariants.replicasFollowAMaster(found),
      ...damaged.map((slot) => `slot ${slot} is unsettled`),
    ];
    steady = faults.length === 0 ? steady + 1 : 0;
    if (steady === STEADY_SURVEYS || stage.nowMs > beganMs + PATIENCE_MS) {
      breaches.push(...faults.map((fault) => `after healing, ${fault}`));
      return found;
    }
    if (!mayIntervene) continue;
    // Without Sentinel, choosing among masters is an operator's job. So is a slot whose move met a fault.
    if (kind === 'replicated' && (agreement(found).length > 0 || hasRing(found))) {
      const { port } = found.nodes.find(({ replication }) => replication.role === 'master') ?? found.nodes[0]!;
      await schedule.perform(`make ${port} the only master`, promote(port));
    } else if (damaged.length > 0 && stage.nowMs > beganMs + REPAIR_AFTER_MS) {
      for (const slot of damaged) await schedule.perform(`repair slot ${slot}`, repairSlot(slot));
      counts['slots repaired by hand'] = damaged.length;
      mayIntervene = false;
    }
  }
}

/** A promoted node that restarts follows its old master again, as its conf says, even if that one now follows it. */
function hasRing({ nodes }: Survey) {
  const masterOf = (port: number) => Number(nodes.find((node) => node.port === port)?.replication.master_port);
  return nodes.some(({ port }) => masterOf(masterOf(port)) === port);
}

/** Of the slots whose move broke off, those still open or in dispute. */
function damagedSlots({ brokenSlots }: Schedule, { nodes }: Survey) {
  return [...brokenSlots].filter((slot) => {
    const owners = new Set(nodes.map(({ cluster }) => ownerOf(cluster!.nodes, slot)?.port));
    const masters = nodes.filter(({ replication }) => replication.role === 'master');
    const open = masters.some(({ cluster }) => cluster!.nodes.some(({ openSlots }) => openSlots.includes(slot)));
    return open || owners.size > 1 || owners.has(undefined);
  });
}

function judgeElections({ stage, ports }: Schedule, ids: Map<number, string>, { breaches, counts }: Verdict) {
  const logs = ports.map((port) => ({ port, id: ids.get(port)!, lines: stage.log(port) }));
  breaches.push(
    ...invariants.oneLeaderPerEpoch(logs),
    ...invariants.oneVotePerEpoch(logs),
    ...invariants.noPromotionWithoutMajority(logs),
  );
  counts['elections won'] = invariants.winsIn(logs).length;
}

async function judgeData(schedule: Schedule, settled: Survey, { breaches, counts }: Verdict) {
  const { stage, ledger, kind, brokenSlots } = schedule;
  const datasets = new Map<number, Dataset>();
  for (const { port } of settled.nodes) datasets.set(port, await readDataset(stage, port));
  const stored = settled.nodes
    .filter(({ replication }) => replication.role === 'master')
    .flatMap(({ port }) => Object.entries(datasets.get(port)!))
    .flatMap(([key, [, tokens = []]]) => (key.endsWith(':ledger') ? (tokens as string[]) : []));
  const lost = invariants.lostWrites(ledger, stored);
  breaches.push(
    ...invariants.replicasEqualTheirMaster(settled, datasets),
    ...invariants.onlyWhatWasWritten(ledger, stored),
  );
  if (kind === 'resharding' && lost.length > 0) breaches.push(`resharding alone lost ${lost}`);
  if (kind === 'resharding' && brokenSlots.size > 0) breaches.push('a move failed with no fault');
  Object.assign(counts, {
    'writes acknowledged': ledger.acknowledged.size,
    'writes lost': lost.length,
    'schedules with a loss': Number(lost.length > 0),
    'writes lost despite appendfsync always': schedule.durable ? lost.length : 0,
    'slots moved': schedule.slotsMoved,
    'ASK redirects met': Number(ledger.errors.has('ASK')),
  });
}

function storyOf({ stage, story }: Schedule) {
  const logged = [...stage.servers.keys()].flatMap((port) =>
    stage.log(port).map(({ atMs, role, text }) => ({ atMs, text: `${port}:${role} ${text}` })),
  );
  return [...story.map(({ atMs, text }) => ({ atMs, text: `>>> ${text}` })), ...logged]
    .sort((a, b) => a.atMs - b.atMs)
    .map(({ atMs, text }) => `${((atMs - EPOCH_MS) / 1000).toFixed(3).padStart(8)} ${text}`)
    .join('\n');
}
