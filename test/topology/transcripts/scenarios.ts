import { CLUSTER_SCENARIOS } from './cluster.ts';
import type { Scenario } from './play.ts';
import { REPLICATION_SCENARIOS } from './replication.ts';
import { SENTINEL_SCENARIOS } from './sentinel.ts';

export const SCENARIOS: Record<string, Scenario> = {
  ...CLUSTER_SCENARIOS,
  ...SENTINEL_SCENARIOS,
  ...REPLICATION_SCENARIOS,
};
