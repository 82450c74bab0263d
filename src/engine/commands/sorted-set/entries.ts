import { pairs, type Reply } from '../../../resp/reply.ts';
import type { ScoredMembers } from '../../structures/rank-tree.ts';
import { doubleReply } from '../../syntax/doubles.ts';

/** Turns the entries round, in place. */
export function reverseEntries(entries: ScoredMembers): ScoredMembers {
  entries.members.reverse();
  entries.scores.reverse();
  return entries;
}

export function entriesReply({ members, scores }: ScoredMembers, withScores: boolean): Reply {
  if (!withScores) return members;
  const items: Reply[] = [];
  for (let at = 0; at < members.length; at++) items.push(members[at]!, doubleReply(scores[at]!));
  return pairs(items);
}
