import type { Bytes } from '../../../resp/bytes.ts';
import type { Reply } from '../../../resp/reply.ts';
import { SLOT_COUNT } from '../../../resp/slots.ts';
import type { Call } from '../../call.ts';
import { err, excerpt } from '../../errors.ts';
import { rangedArgument } from '../../syntax/integers.ts';
import type { Member } from '../member.ts';
import type { ClusterNode } from '../node.ts';

export type NodeHandlers = Readonly<Record<string, (node: ClusterNode, call: Call) => Reply>>;

export const slotArgument = (text: Bytes): number =>
  rangedArgument(text, 0, SLOT_COUNT - 1, 'Invalid or out of range slot');

export function memberArgument({ roster }: ClusterNode, id: Bytes, complaint = 'Unknown node'): Member {
  const member = roster.find(id);
  if (member === undefined) throw err(`${complaint} ${excerpt(id)}`);
  return member;
}
