import type { SessionState } from '../../repl/output.ts';
import type { Run } from '../run.ts';
import type { KeyChange } from './recent-changes.ts';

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
}

export function statusOf({ server, terminals, current, changes, nowMs }: Run): LabStatus {
  return {
    unixMs: server.nowMs,
    elapsedMs: nowMs,
    currentClient: current.number,
    clients: terminals.map(({ session: { prompt, state, db } }) => ({ prompt, state, db })),
    keyCounts: server.databases.map(({ table }) => table.size),
    changes: [...changes.latest],
    revision: changes.revision,
  };
}
