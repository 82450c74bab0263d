import type { SessionState } from '../../repl/output.ts';
import type { Process } from '../../world/process.ts';
import { isUp, type LabNode } from '../nodes.ts';
import type { Run } from '../run.ts';
import type { KeyChange } from './recent-changes.ts';

type ProcessState = Process['state'];

/** A small summary of a lab, cheap enough to send to the page after every input and tick. */
export interface LabStatus {
  readonly unixMs: number;
  readonly elapsedMs: number;
  readonly currentClient: number;
  /** The node that each client is on. */
  readonly clientPorts: readonly number[];
  readonly clients: readonly { readonly prompt: string; readonly state: SessionState; readonly db: number }[];
  /** By database. As in `DBSIZE`, a key counts until it is removed, which can be a moment after it expires. */
  readonly keyCounts: readonly number[];
  readonly changes: readonly KeyChange[];
  readonly revision: number;
  /** The node that the current terminal is on. `keyCounts`, `changes`, `revision` and `server` are about it. */
  readonly port: number;
  readonly server: ProcessState;
  readonly nodes: readonly { readonly port: number; readonly kind: LabNode['kind']; readonly state: ProcessState }[];
  /** Grows with the event timeline. */
  readonly eventCount: number;
  /** Empty until the application has started. */
  readonly instances: readonly { readonly name: string; readonly state: ProcessState }[];
  /** The workloads that are running. */
  readonly traffic: readonly string[];
  /** How many runs of traffic have begun. While it is 0 there is nothing to chart. */
  readonly trafficRuns: number;
  readonly answer: string | undefined;
}

export function statusOf(run: Run): LabStatus {
  const { node, nodes, terminals, current, nowMs, app, traffic, answer } = run;
  const { server } = node;
  const changes = run.changesOf(node);
  return {
    unixMs: server.nowMs,
    elapsedMs: nowMs,
    currentClient: current.number,
    clientPorts: terminals.map(({ session }) => session.port),
    clients: terminals.map(({ session: { prompt, state, db } }) => ({ prompt, state, db })),
    keyCounts: server.databases.map(({ table }) => (isUp(node) ? table.size : 0)),
    changes: [...changes.latest],
    // It must differ on another node, too.
    revision: changes.revision * nodes.all.length + nodes.all.indexOf(node),
    port: node.port,
    nodes: nodes.all.map(({ port, kind, server }) => ({ port, kind, state: server.process.state })),
    eventCount: run.chronicle.count + run.marks.length,
    server: server.process.state,
    instances: app?.fleet.names.map((name) => ({ name, state: app.processOf(name)?.state ?? 'dead' })) ?? [],
    traffic: traffic?.running.map(({ name }) => name) ?? [],
    trafficRuns: traffic?.runs.at(-1)?.id ?? 0,
    answer,
  };
}
