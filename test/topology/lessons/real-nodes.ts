import { type Blueprint, confOf, MASTER_NAME, type PlannedNode, planOf } from '../../../src/lab/topologies/plan.ts';
import { SLOT_COUNT } from '../../../src/resp/slots.ts';
import { words } from '../../support/peer.ts';
import { demand, untilClusterIs, untilNodesShow, untilOnline, withPromptSync } from '../layouts.ts';
import type { RealStage } from '../real-stage.ts';
import { staysInside } from './fence.ts';

/** A lab's nodes as real processes, from the same files. */
export class RealNodes {
  readonly stage: RealStage;
  readonly blueprint: Blueprint;
  readonly plan: PlannedNode[];
  readonly zones: Map<string, number[]>;
  /** Dead or frozen. */
  readonly silent = new Set<number>();
  private readonly editedConfs = new Map<number, string>();

  constructor(stage: RealStage, blueprint: Blueprint) {
    this.stage = stage;
    this.blueprint = blueprint;
    this.plan = planOf(blueprint);
    this.zones = new Map(Object.entries(blueprint.layout?.zones ?? {}).map(([zone, ports]) => [zone, [...ports]]));
  }

  get ports() {
    return this.plan.map(({ port }) => port);
  }

  having(...roles: PlannedNode['role'][]) {
    return this.plan.filter(({ role }) => roles.includes(role));
  }

  async form() {
    const { stage } = this;
    const [masters, replicas, sentinels] = [this.having('master'), this.having('replica'), this.having('sentinel')];
    const isCluster = this.blueprint.topology === 'cluster';
    const members = [...masters, ...replicas].map(({ port }) => port);
    const masterPorts = masters.map(({ port }) => port);
    for (const each of masters) await this.start(each);
    const attach = async () => {
      for (const each of replicas) await this.start(each);
      if (isCluster) await this.join(members, masterPorts.length);
      for (const port of replicas.length > 0 ? masterPorts : [])
        await untilOnline(stage, port, replicas.length / masters.length);
    };
    if (masters.length > 0) await withPromptSync(stage, masterPorts, attach);
    for (const each of this.having('sentinel', 'spare')) await this.start(each);
    for (const { port } of sentinels)
      await stage.until(`${port} knows everyone`, async () =>
        String(await stage.ask(port, 'INFO sentinel')).includes(
          `slaves=${replicas.length},sentinels=${sentinels.length}`,
        ),
      );
    if (isCluster) await untilNodesShow(stage, /slave /g, replicas.length, members);
    if (isCluster) await untilClusterIs(stage, 'ok', members);
    // They would show in a lesson's CLIENT LIST.
    for (const port of this.ports) stage.hangUp(port);
  }

  async add(role: PlannedNode['role'], zone: string | undefined, masterPort: number) {
    const planned = { port: this.ports.at(-1)! + 1, role, masterPort };
    this.plan.push(planned);
    this.zones.get(zone ?? '')?.push(planned.port);
    await this.start(planned);
  }

  editConf(port: number, conf: string) {
    this.editedConfs.set(port, conf);
  }

  async restart(port: number) {
    const conf = this.editedConfs.get(port);
    this.editedConfs.delete(port);
    await this.stage.kill(port);
    await (conf === undefined ? this.stage.restart(port) : this.launch(port, conf));
    this.silent.delete(port);
  }

  /** Whom a Sentinel names, since real Sentinels need not choose the replica that the lab's did. */
  async masterBySentinel() {
    const sentinel = this.having('sentinel').find(({ port }) => !this.silent.has(port));
    const address =
      sentinel && (await this.stage.ask(sentinel.port, `SENTINEL GET-MASTER-ADDR-BY-NAME ${MASTER_NAME}`));
    return Array.isArray(address) ? Number(address[1]) : undefined;
  }

  private start(planned: PlannedNode) {
    return this.launch(planned.port, confOf(this.blueprint, planned));
  }

  private async launch(port: number, conf: string) {
    const lines = conf.split('\n').filter((line) => !/^\s*(#|$)/.test(line) && line !== `port ${port}`);
    const stray = lines.find((line) => !staysInside(words(line), this.ports));
    if (stray !== undefined) throw new Error(`A real node may not be given "${stray}"`);
    await this.stage.start(port, lines.join('\n'));
    const password = /^requirepass (.+)/m.exec(conf)?.[1];
    if (password !== undefined) await this.stage.ask(port, `AUTH ${password}`);
  }

  private async join(members: number[], masterCount: number) {
    const { stage } = this;
    const boundary = (index: number) => Math.round((index * SLOT_COUNT) / masterCount);
    for (const [index, port] of members.entries()) {
      await demand(stage, port, `CLUSTER SET-CONFIG-EPOCH ${index + 1}`);
      if (index < masterCount)
        await demand(stage, port, `CLUSTER ADDSLOTSRANGE ${boundary(index)} ${boundary(index + 1) - 1}`);
      for (const other of members.slice(0, index)) await demand(stage, port, `CLUSTER MEET 127.0.0.1 ${other}`);
    }
    await untilNodesShow(stage, / master .* connected/g, members.length, members);
    for (const { port, masterPort } of this.having('replica'))
      await demand(stage, port, `CLUSTER REPLICATE ${await stage.ask(masterPort!, 'CLUSTER MYID')}`);
  }
}
