import { resolveCommand } from '../../catalog/commands.ts';
import type { Bytes } from '../../resp/bytes.ts';
import { errorReply, isError, type Reply } from '../../resp/reply.ts';
import { slotOf } from '../../resp/slots.ts';
import type { Process } from '../../world/process.ts';
import { ControlError } from '../controls/control.ts';
import { noSuchNode } from '../controls/targets.ts';
import type { Run } from '../run.ts';
import { firstKeyOf } from '../topologies/masters.ts';
import { Directory } from './directory.ts';
import { type Carrier, type Exchange, Pool, type PoolSettings } from './pool.ts';
import { redirectIn, shardOf, surveyCluster, surveyMaster, surveySentinel } from './shards.ts';
import type { Via, Workload } from './workload.ts';

type Commands = Exchange['commands'];
type Settings = PoolSettings & Pick<Workload, 'reads'>;

const MAX_HOPS = 16;
const TRYAGAIN_US = 10_000;
/** Replies after which the client doubts what it knows. */
const STALE = /^(ECONN|READONLY|CLUSTERDOWN|MASTERDOWN|LOADING)/;
const UNROUTED = errorReply('UNROUTED no node is known to serve this request');

/** The client library that the settings ask for. Throws `ControlError` if the lab has nothing for it to talk to. */
export function carrierOf(run: Run, process: Process, settings: Settings, redirected = (): void => {}): Carrier {
  const { topology } = run.scenario;
  const via: Via =
    settings.via ?? (topology === 'sentinel' || topology === 'cluster' ? topology : run.nodes.first.port);
  if (typeof via === 'number') {
    if (run.nodes.at(via) === undefined) throw noSuchNode(run);
    if (settings.reads !== 'replicas') return new Pool(process, via, settings);
    return new Router(process, new Directory(process, [via], surveyMaster, settings), settings, undefined);
  }
  const seeds = via === 'sentinel' ? run.nodes.sentinels : topology === 'cluster' ? run.nodes.data : [];
  const ports = seeds.map(({ port }) => port);
  if (ports.length === 0)
    throw new ControlError({
      en: `This lab has no ${via} to connect through.`,
      ko: `이 실습에는 접속할 ${via} 노드가 없습니다.`,
    });
  if (via === 'cluster')
    return new Router(process, new Directory(process, ports, surveyCluster, settings), settings, redirected);
  // The password is the data nodes'.
  const directory = new Directory(process, ports, surveySentinel, { ...settings, auth: undefined });
  return new Router(process, directory, settings, undefined);
}

/** The part of an exchange that is with a node now. */
interface Leg {
  readonly port: number;
  readonly pool: Pool;
  readonly exchange: Exchange;
}

/** A client that finds its servers. It sends nothing twice that may have run: such a request fails, and it asks again who serves. */
class Router implements Carrier {
  private readonly process: Process;
  private readonly directory: Directory;
  private readonly settings: Settings;
  /** Present for a cluster client. */
  private readonly redirected: (() => void) | undefined;
  private readonly pools = new Map<number, Pool>();
  private readonly legs = new Map<Exchange, Leg>();
  private turn = 0;

  constructor(process: Process, directory: Directory, settings: Settings, redirected: (() => void) | undefined) {
    this.process = process;
    this.directory = directory;
    this.settings = { ...settings, readOnly: redirected !== undefined && settings.reads === 'replicas' };
    this.redirected = redirected;
  }

  send(whole: Exchange): void {
    const parts = this.redirected === undefined ? [whole.commands] : partsOf(whole.commands);
    const sendPart = (index: number): void =>
      this.route(whole, parts[index]!, (reply) =>
        isError(reply) || index === parts.length - 1 ? whole.done(reply) : sendPart(index + 1),
      );
    sendPart(0);
  }

  abandon(whole: Exchange): void {
    whole.abandoned = true;
    const leg = this.legs.get(whole);
    if (leg === undefined) return;
    this.legs.delete(whole);
    leg.pool.abandon(leg.exchange);
    this.doubt(leg.port);
  }

  private route(whole: Exchange, commands: Commands, done: Exchange['done']): void {
    const start = (port: number | undefined): void =>
      port === undefined ? done(UNROUTED) : this.deliver(whole, commands, port, 0, false, done);
    const port = this.portFor(commands);
    if (port !== undefined) start(port);
    else this.directory.refresh(() => start(this.portFor(commands)));
  }

  private portFor(commands: Commands): number | undefined {
    const { shards } = this.directory;
    const key = this.redirected && commands.map(firstKeyOf).find((each) => each !== undefined);
    const shard = key === undefined ? shards[0] : shardOf(shards, slotOf(key));
    if (shard === undefined || this.settings.reads !== 'replicas' || !commands.every(onlyReads)) return shard?.master;
    return shard.replicas[this.turn++ % shard.replicas.length] ?? shard.master;
  }

  private deliver(
    whole: Exchange,
    commands: Commands,
    port: number,
    hops: number,
    asking: boolean,
    done: Exchange['done'],
  ): void {
    if (whole.abandoned) return;
    const pool = this.pools.get(port) ?? new Pool(this.process, port, this.settings);
    this.pools.set(port, pool);
    const answered = (reply: Reply): void => {
      this.legs.delete(whole);
      const mayHop = this.redirected !== undefined && hops < MAX_HOPS;
      const redirect = mayHop ? redirectIn(reply) : undefined;
      if (redirect !== undefined) {
        this.redirected!();
        if (redirect.kind === 'MOVED') this.directory.refresh();
        this.deliver(whole, commands, redirect.port, hops + 1, redirect.kind === 'ASK', done);
      } else if (mayHop && isError(reply) && reply.text.startsWith('TRYAGAIN')) {
        this.process.after(TRYAGAIN_US, () => this.deliver(whole, commands, port, hops + 1, asking, done));
      } else {
        if (isError(reply) && STALE.test(reply.text)) this.doubt(port);
        done(reply);
      }
    };
    const exchange = { commands: asking ? [['ASKING'], ...commands] : commands, done: answered };
    this.legs.set(whole, { port, pool, exchange });
    pool.send(exchange);
  }

  private doubt(port: number): void {
    this.directory.distrust(port);
    this.directory.refresh();
  }
}

const onlyReads = (args: readonly Bytes[]): boolean => resolveCommand(args)?.flags.has('readonly') ?? false;

/** Each command with a key may go to another node. A transaction stays whole, and `WAIT` stays with its write. */
function partsOf(commands: Commands): Commands[] {
  if (commands.length === 1 || commands.some((args) => resolveCommand(args)?.name === 'multi')) return [commands];
  const parts: (readonly Bytes[])[][] = [];
  for (const args of commands) {
    if (parts.length === 0 || firstKeyOf(args) !== undefined) parts.push([args]);
    else parts.at(-1)!.push(args);
  }
  return parts;
}
