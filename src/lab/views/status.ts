import type { SessionState } from '../../repl/output.ts';
import type { Process } from '../../world/process.ts';
import type { Run } from '../run.ts';
import type { KeyChange } from './recent-changes.ts';

type ProcessState = Process['state'];

/** A small summary of a lab, cheap enough to send to the page after every input and tick. */
export interface LabStatus {
  readonly unixMs: number;
  readonly elapsedMs: number;
  readonly currentClient: number;
  readonly clients: readonly { readonly prompt: string; readonly state: SessionState; readonly db: number }[];
  /** By database. As in `DBSIZE`, a key counts until it is removed, which can be a moment after it expires. */
  readonly keyCounts: readonly number[];
  readonly changes: readonly KeyChange[];
  readonly revision: number;
  readonly server: ProcessState;
  /** Empty until the application has started. */
  readonly instances: readonly { readonly name: string; readonly state: ProcessState }[];
  /** The workloads that are running. */
  readonly traffic: readonly string[];
  /** How many runs of traffic have begun. While it is 0 there is nothing to chart. */
  readonly trafficRuns: number;
  readonly answer: string | undefined;
}

export function statusOf({
  server,
  serverIsUp,
  terminals,
  current,
  changes,
  nowMs,
  app,
  traffic,
  answer,
}: Run): LabStatus {
  return {
    unixMs: server.nowMs,
    elapsedMs: nowMs,
    currentClient: current.number,
    clients: terminals.map(({ session: { prompt, state, db } }) => ({ prompt, state, db })),
    keyCounts: server.databases.map(({ table }) => (serverIsUp ? table.size : 0)),
    changes: [...changes.latest],
    revision: changes.revision,
    server: server.process.state,
    instances: app?.fleet.names.map((name) => ({ name, state: app.processOf(name)?.state ?? 'dead' })) ?? [],
    traffic: traffic?.running.map(({ name }) => name) ?? [],
    trafficRuns: traffic?.runs.at(-1)?.id ?? 0,
    answer,
  };
}
