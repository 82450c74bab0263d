import { bytesFromText } from '../../resp/bytes.ts';
import { isReplica, isUp, type LabNode } from '../nodes.ts';
import type { Run } from '../run.ts';
import { currentMasters, holderOf, ownerOfSlot } from './masters.ts';

/** How a check names nodes: a port, one of these words, `slot 866`, `key user:1` or `zone east`. */
export const SELECTOR = /^(\d+|masters?|replicas|sentinels|servers|all|slot \d+|key .+|zone \S+)$/s;

/** Groups have only living members, except that a dead master is the master until it is replaced. */
export function selectNodes(run: Run, selector: string): LabNode[] {
  const { nodes } = run;
  const [, word = '', rest = ''] = /^(\S+) ?(.*)$/s.exec(selector)!;
  if (word === 'master' || word === 'masters') return currentMasters(run);
  if (word === 'replicas') return nodes.data.filter(isUp).filter(isReplica);
  if (word === 'sentinels') return nodes.sentinels.filter(isUp);
  if (word === 'servers') return nodes.data.filter(isUp);
  if (word === 'all') return nodes.all.filter(isUp);
  if (word === 'zone') return nodes.all.filter(({ zone }) => zone === rest).filter(isUp);
  if (word === 'key') return [holderOf(run, bytesFromText(rest)) ?? []].flat();
  return [(word === 'slot' ? ownerOfSlot(run, Number(rest)) : nodes.at(Number(word))) ?? []].flat();
}
