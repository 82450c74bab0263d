import { OK, type Reply } from '../../../resp/reply.ts';
import { SLOT_COUNT } from '../../../resp/slots.ts';
import type { Call } from '../../call.ts';
import { arityError, err } from '../../errors.ts';
import type { SlotRange } from '../../node-facts.ts';
import { integerArgument } from '../../syntax/integers.ts';
import type { Member } from '../member.ts';
import type { ClusterNode } from '../node.ts';
import { type Slots, slotsFrom } from '../ranges.ts';
import { keysIn } from '../slot-index.ts';
import { memberArgument, type NodeHandlers, slotArgument } from './arguments.ts';

function singleSlots({ args }: Call): SlotRange[] {
  return args.slice(2).map((text) => [slotArgument(text), slotArgument(text)]);
}

/** Each range is read only after the one before it has been checked, which decides the error for several faults. */
function* slotRanges({ args, command }: Call): Iterable<SlotRange> {
  if (args.length % 2 === 1) throw arityError(command.name);
  for (let at = 2; at < args.length; at += 2) {
    const [first, last] = [slotArgument(args[at]!), slotArgument(args[at + 1]!)];
    if (first > last) throw err(`start slot number ${first} is greater than end slot number ${last}`);
    yield [first, last];
  }
}

function checked({ roster }: ClusterNode, ranges: Iterable<SlotRange>, expected: 'free' | 'taken'): Slots {
  const seen = new Set<number>();
  for (const [first, last] of ranges) {
    for (let slot = first; slot <= last; slot++) {
      const taken = roster.ownerOf(slot) !== undefined;
      if (taken !== (expected === 'taken')) throw err(`Slot ${slot} is already ${taken ? 'busy' : 'unassigned'}`);
      if (seen.has(slot)) throw err(`Slot ${slot} specified multiple times`);
      seen.add(slot);
    }
  }
  return slotsFrom(seen);
}

function setOwner(node: ClusterNode, ranges: Iterable<SlotRange>, owner: Member | undefined): Reply {
  const { roster } = node;
  const slots = checked(node, ranges, owner === undefined ? 'taken' : 'free');
  for (const [first, last] of slots) for (let slot = first; slot <= last; slot++) roster.importing.delete(slot);
  if (owner === undefined) roster.assign(slots, undefined);
  else node.ownership.give(slots, owner);
  return OK;
}

function flushSlots({ roster, self }: ClusterNode, { db }: Call): Reply {
  if (db.table.size > 0) throw err('DB must be empty to perform CLUSTER FLUSHSLOTS.');
  roster.assign(self.slots, undefined);
  return OK;
}

function setSlot(node: ClusterNode, call: Call): Reply {
  const { roster, self } = node;
  if (self.role === 'replica') throw err('Please use SETSLOT only with masters.');
  const slot = slotArgument(call.arg(2));
  const options = call.options(3);
  const action = `${options.keyword()} ${options.remaining}`;
  const isOwn = roster.ownerOf(slot) === self;
  const otherMaster = (complaint?: string): Member => {
    const member = memberArgument(node, options.value(), complaint);
    if (member.role === 'replica') throw err('Target node is not a master');
    return member;
  };
  if (action === 'migrating 1') {
    if (!isOwn) throw err(`I'm not the owner of hash slot ${slot}`);
    roster.migrating.set(slot, otherMaster("I don't know about node"));
  } else if (action === 'importing 1') {
    if (isOwn) throw err(`I'm already the owner of hash slot ${slot}`);
    roster.importing.set(slot, otherMaster("I don't know about node"));
  } else if (action === 'stable 0') {
    roster.migrating.delete(slot);
    roster.importing.delete(slot);
  } else if (action === 'node 1') handOver(node, slot, otherMaster());
  else throw err('Invalid CLUSTER SETSLOT action or number of arguments. Try CLUSTER HELP');
  roster.unsaved = true;
  return OK;
}

function handOver(node: ClusterNode, slot: number, owner: Member): void {
  const { roster, self, server, ownership } = node;
  const leaves = roster.ownerOf(slot) === self && owner !== self;
  const holdsKeys = keysIn(server, slot).length > 0;
  if (leaves && holdsKeys) {
    throw err(`Can't assign hashslot ${slot} to a different node while I still hold keys for this hash slot.`);
  }
  if (!holdsKeys) roster.migrating.delete(slot);
  ownership.give([[slot, slot]], owner);
  if (leaves && self.slots.length === 0 && server.settings['cluster-allow-replica-migration']) {
    ownership.followHeir(owner);
  }
  if (owner !== self || !roster.importing.delete(slot)) return;
  if (ownership.outrankAll()) node.log.notice(`configEpoch updated after importing slot ${slot}`);
  node.heartbeats.tell(roster.others);
}

function countKeys({ server }: ClusterNode, call: Call): Reply {
  const slot = integerArgument(call.arg(2));
  if (slot < 0 || slot >= SLOT_COUNT) throw err('Invalid slot');
  return keysIn(server, slot).length;
}

function getKeys({ server }: ClusterNode, call: Call): Reply {
  const [slot, count] = [integerArgument(call.arg(2)), integerArgument(call.arg(3))];
  if (slot < 0 || slot >= SLOT_COUNT || count < 0) throw err('Invalid slot or number of keys');
  const keys = keysIn(server, slot).slice(0, count);
  call.work += keys.length;
  return keys;
}

export const slotHandlers: NodeHandlers = {
  'cluster|addslots': (node, call) => setOwner(node, singleSlots(call), node.self),
  'cluster|addslotsrange': (node, call) => setOwner(node, slotRanges(call), node.self),
  'cluster|delslots': (node, call) => setOwner(node, singleSlots(call), undefined),
  'cluster|delslotsrange': (node, call) => setOwner(node, slotRanges(call), undefined),
  'cluster|flushslots': flushSlots,
  'cluster|setslot': setSlot,
  'cluster|countkeysinslot': countKeys,
  'cluster|getkeysinslot': getKeys,
};
