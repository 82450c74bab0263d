/** Apart from the code that forms them, so that the page can offer them without the engine. */
export const TOPOLOGIES = ['standalone', 'replicated', 'sentinel', 'cluster'] as const;

export type Topology = (typeof TOPOLOGIES)[number];

export const MAX_NODES = 16;

/** How a topology differs from its usual shape. Ports go to masters, replicas, Sentinels and spares, in that order. */
export interface Layout {
  /** Of a cluster: 3. With 0, it is left to be made from the spares. */
  readonly masters?: number;
  /** For each master: 2, or in a cluster 1. */
  readonly replicas?: number;
  /** 3. */
  readonly sentinels?: number;
  /** 2. */
  readonly quorum?: number;
  /** Empty servers that have joined nothing. */
  readonly spares?: number;
  /** Further lines for every Sentinel's file. */
  readonly sentinelConf?: string;
  /** By port: lines that come last in that node's file. */
  readonly nodeConf?: Readonly<Record<string, string>>;
  /** Machines, racks or data centres, each with the ports in it. Faults take their names. */
  readonly zones?: Readonly<Record<string, readonly number[]>>;
}

export const firstPortOf = (topology: Topology = 'standalone'): number => (topology === 'standalone' ? 6379 : 7001);
