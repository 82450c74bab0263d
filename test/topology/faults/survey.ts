import type { Stage } from '../stage.ts';

export interface ClusterNode {
  readonly id: string;
  readonly port: number;
  readonly flags: string[];
  readonly masterId: string;
  readonly slots: (readonly [number, number])[];
  readonly openSlots: number[];
}

/** What a data node says of itself when a client asks. */
export interface NodeReport {
  readonly port: number;
  readonly replication: Record<string, string>;
  readonly cluster?: { readonly state: string; readonly nodes: ClusterNode[] };
}

export interface Survey {
  readonly nodes: NodeReport[];
  readonly namedBySentinels: number[];
}

/** Each key's expiry time and value. */
export type Dataset = Record<string, readonly [expiry: unknown, value: unknown]>;

const READERS: Record<string, (key: string) => string[]> = {
  string: (key) => ['GET', key],
  list: (key) => ['LRANGE', key, '0', '-1'],
  set: (key) => ['SMEMBERS', key],
  stream: (key) => ['XRANGE', key, '-', '+'],
};

export function parseNodes(text: string): ClusterNode[] {
  return [...text.matchAll(/^(\w{40}) \S*:(\d+)@\S+ (\S+) (\S+) \d+ \d+ \d+ \w+(.*)$/gm)].map((match) => ({
    id: match[1]!,
    port: Number(match[2]),
    flags: match[3]!.split(','),
    masterId: match[4]!,
    slots: [...match[5]!.matchAll(/ (\d+)(?:-(\d+))?/g)].map(([, first, last = first]) => [
      Number(first),
      Number(last),
    ]),
    openSlots: [...match[5]!.matchAll(/\[(\d+)/g)].map(([, slot]) => Number(slot)),
  }));
}

export function ownerOf(nodes: readonly ClusterNode[], slot: number) {
  return nodes.find(({ slots }) => slots.some(([first, last]) => first <= slot && slot <= last));
}

export async function survey(stage: Stage, dataPorts: readonly number[], sentinelPorts: readonly number[]) {
  const found: Survey = { nodes: [], namedBySentinels: [] };
  for (const port of dataPorts) {
    const state = (await stage.info(port, 'CLUSTER INFO')).cluster_state;
    const cluster = state ? { state, nodes: parseNodes(String(await stage.ask(port, 'CLUSTER NODES'))) } : undefined;
    found.nodes.push({ port, replication: await stage.info(port), cluster });
  }
  for (const port of sentinelPorts) {
    const address = (await stage.ask(port, 'SENTINEL get-master-addr-by-name mymaster')) as string[];
    found.namedBySentinels.push(Number(address[1]));
  }
  return found;
}

export async function readDataset(stage: Stage, port: number) {
  const dataset: Dataset = {};
  await stage.ask(port, 'READONLY');
  for (const key of ((await stage.ask(port, 'KEYS *')) as string[]).sort()) {
    const type = String(await stage.ask(port, ['TYPE', key]));
    // A key in a slot that the node does not serve can be listed but not read.
    if (!(type in READERS)) dataset[key] = [undefined, undefined];
    else {
      const value = await stage.ask(port, READERS[type]!(key));
      dataset[key] = [await stage.ask(port, ['PEXPIRETIME', key]), type === 'set' ? (value as string[]).sort() : value];
    }
  }
  return dataset;
}
