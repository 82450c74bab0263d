import type { Bytes } from '../../../resp/bytes.ts';
import { OK, type Reply, status } from '../../../resp/reply.ts';
import type { Call } from '../../call.ts';
import { err, excerpt, overLimit, subcommandError, syntaxError } from '../../errors.ts';
import { KeyTable } from '../../keyspace/key-table.ts';
import { int64Argument, integerArgument } from '../../syntax/integers.ts';
import { BUS_PORT_OFFSET } from '../member.ts';
import type { ClusterNode } from '../node.ts';
import { writeNodesFile } from '../nodes-file.ts';
import { memberArgument, type NodeHandlers } from './arguments.ts';

const OCTET = '(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)';
const IPV4 = new RegExp(`^${OCTET}(\\.${OCTET}){3}$`);
const GROUPS = '[\\da-f]{1,4}(:[\\da-f]{1,4})';
const IPV6 = new RegExp(`^(${GROUPS}{7}|(${GROUPS}{0,6})?::(${GROUPS}{0,6})?)$`, 'i');
/** Leaves room to count on exactly. */
const MAX_EPOCH = 2 ** 52;

const isPort = (port: number): boolean => port > 0 && port <= 65_535;

function meet({ membership }: ClusterNode, { args }: Call): Reply {
  if (args.length > 5) throw subcommandError(args);
  const [, , ip = '', portText = '', busText] = args;
  const portFrom = (text: Bytes, which: string): number =>
    integerArgument(text, `Invalid ${which} port specified: ${excerpt(text)}`);
  const port = portFrom(portText, 'base');
  const busPort = busText === undefined ? port + BUS_PORT_OFFSET : portFrom(busText, 'bus');
  if (!(IPV4.test(ip) || IPV6.test(ip)) || !isPort(port) || !isPort(busPort)) {
    throw err(`Invalid node address specified: ${excerpt(ip)}:${portText}`);
  }
  membership.beginHandshake({ ip, port, busPort }, 'meet');
  return OK;
}

function forget(node: ClusterNode, call: Call): Reply {
  const { roster, self, membership } = node;
  const id = call.arg(2);
  // Gossip may have brought the order here first.
  if (roster.find(id) === undefined && membership.isBanned(id)) return OK;
  const member = memberArgument(node, id);
  if (member === self) throw err("I tried hard but I can't forget myself...");
  if (member === self.master) throw err("Can't forget my master!");
  membership.forget(id);
  return OK;
}

function replicate(node: ClusterNode, call: Call): Reply {
  const { self } = node;
  const master = memberArgument(node, call.arg(2));
  if (master === self) throw err("Can't replicate myself");
  if (master.role === 'replica') throw err('I can only replicate a master, not a replica.');
  if (self.role === 'master' && (self.slots.length > 0 || call.db.table.size > 0)) {
    throw err('To set a master the node must be empty and without assigned slots.');
  }
  node.follow(master);
  return OK;
}

/** The one optional word of a subcommand, in lower case. */
function choice(call: Call, words: readonly string[]): string | undefined {
  if (call.args.length > 3) throw subcommandError(call.args);
  const word = call.args.length === 3 ? call.options(2).keyword() : undefined;
  if (word !== undefined && !words.includes(word)) throw syntaxError();
  return word;
}

function failover(node: ClusterNode, call: Call): Reply {
  const manner = choice(call, ['force', 'takeover']);
  const { role, master } = node.self;
  if (role === 'master') throw err('You should send CLUSTER FAILOVER to a replica');
  if (master === undefined) throw err("I'm a replica but my master is unknown to me");
  if (manner === undefined && (master.health === 'fail' || !master.outbound?.socket.reached)) {
    throw err('Master is down or failed, please use CLUSTER FAILOVER FORCE');
  }
  if (manner === 'takeover') {
    node.proclaim('step', 'Taking over the master (user request).', master);
    node.ownership.outrankAll();
    node.replaceMaster();
  } else node.handover.request(master, manner === 'force');
  return OK;
}

function reset(node: ClusterNode, call: Call): Reply {
  const { roster, self, log } = node;
  const hard = choice(call, ['hard', 'soft']) === 'hard';
  if (self.role === 'replica') {
    roster.makeMaster(self);
    node.replication.promote();
    call.db.replaceTable(new KeyTable());
    call.propagate(['FLUSHALL']);
  } else if (call.db.table.size > 0) throw err("CLUSTER RESET can't be called with master nodes containing keys");
  node.handover.end();
  node.membership.bannedUntilMs.clear();
  roster.migrating.clear();
  roster.importing.clear();
  roster.assign(self.slots, undefined);
  for (const member of roster.others) roster.remove(member);
  if (hard) {
    roster.currentEpoch = roster.lastVoteEpoch = self.configEpoch = 0;
    self.id = node.newId();
    self.shardId = node.newId();
    log.notice('configEpoch set to 0 via CLUSTER RESET HARD');
    log.notice(`Node hard reset, now I'm ${self.id}`);
  }
  roster.unsaved = true;
  return OK;
}

function setConfigEpoch({ roster, self, log }: ClusterNode, call: Call): Reply {
  const epoch = int64Argument(call.arg(2));
  if (epoch < 0) throw err(`Invalid config epoch specified: ${epoch}`);
  if (roster.members.length > 1) {
    throw err('The user can assign a config epoch only when the node does not know any other node.');
  }
  if (self.configEpoch !== 0) throw err('Node config epoch is already non-zero');
  if (epoch > MAX_EPOCH) throw overLimit(`a config epoch may be at most ${MAX_EPOCH}`);
  self.configEpoch = Number(epoch);
  roster.currentEpoch = Math.max(roster.currentEpoch, self.configEpoch);
  roster.unsaved = true;
  log.notice(`configEpoch set to ${epoch} via CLUSTER SET-CONFIG-EPOCH`);
  return OK;
}

function saveConfig({ server, roster }: ClusterNode): Reply {
  const obstacle = writeNodesFile(server, roster);
  if (obstacle !== undefined) throw err(`error saving the cluster node config: ${obstacle}`);
  return OK;
}

export const nodeHandlers: NodeHandlers = {
  'cluster|meet': meet,
  'cluster|forget': forget,
  'cluster|replicate': replicate,
  'cluster|failover': failover,
  'cluster|reset': reset,
  'cluster|set-config-epoch': setConfigEpoch,
  'cluster|saveconfig': saveConfig,
  'cluster|bumpepoch': ({ ownership, self }) =>
    status(`${ownership.outrankAll() ? 'BUMPED' : 'STILL'} ${self.configEpoch}`),
};
