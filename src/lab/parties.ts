import type { Run } from './run.ts';
import { MAX_CLIENTS } from './scenario.ts';
import { TYPED_NAME, workloadsOf } from './traffic/workload.ts';

/** One end of a link: a node (`7001`), a terminal (`client1`), an instance (`A`) or a workload (`traffic:orders`). */
export interface Party {
  readonly name: string;
  readonly host: string;
  /** The words that name it along with others. */
  readonly group: string | undefined;
}

/** Those that have yet to start are among them, so that a fault can wait for them. */
export function partiesOf({ nodes, scenario }: Run): Party[] {
  const clients = Array.from({ length: MAX_CLIENTS }, (_, index) => index + 1);
  const instances = [...'ABCDEF'.slice(0, scenario.app?.instances ?? 0)];
  const workloads = [...workloadsOf(scenario).keys(), TYPED_NAME];
  return [
    ...nodes.all.map(({ port, zone, server }) => ({ name: String(port), host: server.process.host, group: zone })),
    ...clients.map((number) => ({ name: `client${number}`, host: `client ${number}`, group: 'clients' })),
    ...instances.map((name) => ({ name, host: `app ${name}`, group: 'app' })),
    ...workloads.map((name) => ({ name: `traffic:${name}`, host: `traffic ${name}`, group: 'traffic' })),
  ];
}

export interface FaultyLink {
  /** The parties' names. */
  readonly between: readonly [string, string];
  readonly cut: boolean;
  /** Added each way. */
  readonly delayMs: number;
}

export function faultyLinksOf(run: Run): FaultyLink[] {
  const names = new Map(partiesOf(run).map(({ host, name }) => [host, name]));
  return run.world.network.faults.map(({ hosts, cut, extraDelayUs }) => ({
    between: hosts.map((host) => names.get(host) ?? host).sort() as [string, string],
    cut,
    delayMs: extraDelayUs / 1000,
  }));
}
