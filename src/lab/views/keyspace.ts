import { isUp } from '../nodes.ts';
import type { Run } from '../run.ts';
import type { NodeQuery } from './keys.ts';

export interface Keyspace {
  readonly port: number;
  readonly down: boolean;
  /** By database. */
  readonly keyCounts: readonly number[];
  /** Grows with every change. */
  readonly revision: number;
}

/** What the status says of the terminal's node, for any node. */
export function viewKeyspace(run: Run, { port }: NodeQuery): Keyspace {
  const node = run.nodeAt(port);
  return {
    port: node.port,
    down: !isUp(node),
    keyCounts: node.server.databases.map(({ table }) => (isUp(node) ? table.size : 0)),
    revision: run.changesOf(node).revision,
  };
}
