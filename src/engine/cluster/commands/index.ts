import type { Command } from '../../../catalog/commands.ts';
import { OK, type Reply } from '../../../resp/reply.ts';
import type { Call, Handler } from '../../call.ts';
import { indexArgument } from '../../commands/generic/databases.ts';
import { err } from '../../errors.ts';
import type { ClusterNode } from '../node.ts';
import type { NodeHandlers } from './arguments.ts';
import { nodeHandlers } from './nodes.ts';
import { reportHandlers } from './reports.ts';
import { slotHandlers } from './slots.ts';

function notAllowed({ command }: Call): never {
  throw err(`${command.name.toUpperCase()} is not allowed in cluster mode`);
}

function noReplicaof(): never {
  throw err('REPLICAOF not allowed in cluster mode.');
}

function noFailover(): never {
  throw err('FAILOVER not allowed in cluster mode. Use CLUSTER FAILOVER command instead.');
}

const setsFlag =
  (flag: 'asking' | 'readsFromReplica', value: boolean) =>
  (_: ClusterNode, { client }: Call): Reply => {
    client[flag] = value;
    return OK;
  };

const REPLACED: NodeHandlers = {
  ...nodeHandlers,
  ...reportHandlers,
  ...slotHandlers,
  asking: setsFlag('asking', true),
  readonly: setsFlag('readsFromReplica', true),
  readwrite: setsFlag('readsFromReplica', false),
  replicaof: noReplicaof,
  slaveof: noReplicaof,
  failover: noFailover,
  move: (_, call) => notAllowed(call),
  swapdb: (_, call) => notAllowed(call),
  select: (_, call) => (indexArgument(call.arg(1)) === 0 ? OK : notAllowed(call)),
};

/** What follows the standalone handler. */
const AFTERWARDS: Readonly<Record<string, (node: ClusterNode, call: Call) => void>> = {
  publish: ({ bus }, call) => bus.broadcast({ type: 'publish', channel: call.arg(1), text: call.arg(2) }),
  spublish: ({ bus, roster, self }, call) => {
    const shard = roster.others.filter(({ shardId }) => shardId === self.shardId);
    bus.broadcast({ type: 'publishshard', channel: call.arg(1), text: call.arg(2) }, shard);
  },
  'config|set': (node) => {
    node.readSettings();
    node.reviewState();
    node.ticker.hurry();
  },
  'config|resetstat': ({ bus }) => {
    bus.sent = {};
    bus.heard = {};
  },
};

export function clusterHandler(node: ClusterNode, { name }: Command, standalone: Handler): Handler {
  const replacement = REPLACED[name];
  const afterwards = AFTERWARDS[name];
  if (replacement === undefined && afterwards === undefined) return standalone;
  return (call) => {
    const reply = replacement === undefined ? standalone(call) : replacement(node, call);
    afterwards?.(node, call);
    if (!call.server.peeking) node.settle();
    return reply;
  };
}
