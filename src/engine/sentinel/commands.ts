import { NULL_ARRAY, OK, type Reply, status } from '../../resp/reply.ts';
import type { Call, Handlers } from '../call.ts';
import { CommandError, err, overLimit } from '../errors.ts';
import { compileGlob } from '../syntax/glob.ts';
import { integerArgument } from '../syntax/integers.ts';
import { isIp, isPort, sameAddress } from './address.ts';
import { namedGroup, numberArgument, sentinelOf } from './arguments.ts';
import { ageMs, describeMaster, describePeer, describeReplica } from './describe.ts';
import { NOBODY, vote } from './election.ts';
import { Failover } from './failover.ts';
import { Group } from './group.ts';
import { MAX_MONITORED_MASTERS } from './limits.ts';
import { chooseSuccessor } from './successor.ts';
import { tuningHandlers } from './tuning.ts';

const groupsOf = (call: Call): Group[] => [...sentinelOf(call).groups.values()];

function replicas(call: Call): Reply {
  return [...namedGroup(call).replicas.values()].filter(({ following }) => following.announced).map(describeReplica);
}

function masterAddress(call: Call): Reply {
  const address = sentinelOf(call).groups.get(call.arg(2))?.servingAddress;
  return address === undefined ? NULL_ARRAY : [address.ip, String(address.port)];
}

function isMasterDown(call: Call): Reply {
  const address = { ip: call.arg(2), port: integerArgument(call.arg(3)) };
  const [epoch, candidate] = [numberArgument(call.arg(4)), call.arg(5)];
  const group = groupsOf(call).find(({ master }) => sameAddress(master.address, address));
  const down = Number(group?.master.down === true && group.sentinel.tiltSinceMs === undefined);
  if (group === undefined || candidate === NOBODY) return [down, NOBODY, 0];
  vote(group, candidate, epoch);
  return [down, group.ballot.candidate ?? NOBODY, group.ballot.epoch];
}

function checkQuorum(call: Call): Reply {
  const { peers, options, majority } = namedGroup(call);
  const usable = 1 + [...peers.values()].filter(({ down }) => !down).length;
  const missed = [
    ...(usable < options.quorum ? ['the specified quorum for this master'] : []),
    ...(usable < majority ? ['the majority and authorize a failover'] : []),
  ].map((aim) => `Not enough available Sentinels to reach ${aim}`);
  if (missed.length > 0) throw new CommandError(`NOQUORUM ${usable} usable Sentinels. ${missed.join('. ')}`);
  return status(`OK ${usable} usable Sentinels. Quorum and failover authorization can be reached`);
}

function forceFailover(call: Call): Reply {
  const group = namedGroup(call);
  if (group.failover !== undefined) throw new CommandError('INPROG Failover already in progress');
  if (chooseSuccessor(group) === undefined) throw new CommandError('NOGOODSLAVE No suitable replica to promote');
  group.sentinel.log.notice(`Executing user requested FAILOVER of '${group.name}'`);
  group.failover = new Failover(group, true);
  return OK;
}

function monitor(call: Call): Reply {
  const sentinel = sentinelOf(call);
  const { groups } = sentinel;
  const [name, ip] = [call.arg(2), call.arg(3)];
  const quorum = numberArgument(call.arg(5), 'Invalid quorum');
  const port = integerArgument(call.arg(4), 'Invalid port');
  if (quorum <= 0) throw err('Quorum must be 1 or greater.');
  if (!isIp(ip)) throw err('Invalid IP address or hostname specified');
  if (!isPort(port)) throw err('Invalid port number.');
  if (groups.has(name)) throw err('Duplicate master name.');
  if (groups.size >= MAX_MONITORED_MASTERS)
    throw overLimit(`a Sentinel watches at most ${MAX_MONITORED_MASTERS} masters`);
  const group = new Group(sentinel, name, { ip, port }, quorum);
  groups.set(name, group);
  sentinel.save();
  sentinel.events.about('+monitor', group.master, `quorum ${quorum}`);
  return OK;
}

function remove(call: Call): Reply {
  const { sentinel, master, nodes, name } = namedGroup(call);
  sentinel.events.about('-monitor', master);
  for (const node of nodes) node.forget();
  sentinel.groups.delete(name);
  sentinel.save();
  return OK;
}

function reset(call: Call): Reply {
  const matches = compileGlob(call.arg(2));
  const groups = groupsOf(call).filter(({ name }) => matches(name));
  for (const group of groups) {
    group.reset();
    group.sentinel.events.about('+reset-master', group.master);
  }
  return groups.length;
}

function infoCache(call: Call): Reply {
  const names = new Set(call.args.slice(2));
  return groupsOf(call)
    .filter(({ name }) => names.has(name))
    .flatMap(({ name, dataNodes }) => [
      name,
      dataNodes.map((node) => [ageMs(node, node.reportedMs), node.report ?? null]),
    ]);
}

function flushConfig(call: Call): Reply {
  sentinelOf(call).save();
  return OK;
}

export const handlers: Handlers = {
  'sentinel|masters': (call) => groupsOf(call).map(describeMaster),
  'sentinel|master': (call) => describeMaster(namedGroup(call)),
  'sentinel|replicas': replicas,
  'sentinel|slaves': replicas,
  'sentinel|sentinels': (call) => [...namedGroup(call).peers.values()].map(describePeer),
  'sentinel|get-master-addr-by-name': masterAddress,
  'sentinel|is-master-down-by-addr': isMasterDown,
  'sentinel|ckquorum': checkQuorum,
  'sentinel|failover': forceFailover,
  'sentinel|monitor': monitor,
  'sentinel|remove': remove,
  'sentinel|reset': reset,
  'sentinel|info-cache': infoCache,
  'sentinel|flushconfig': flushConfig,
  'sentinel|myid': (call) => sentinelOf(call).id,
  // No script can be set, so none is ever waiting.
  'sentinel|pending-scripts': () => [],
  ...tuningHandlers,
};
