import { asciiLower } from '../../catalog/commands.ts';
import { OK, type Reply, status } from '../../resp/reply.ts';
import { type Call, type Handlers, NO_REPLY } from '../call.ts';
import { describeClient } from '../clients/describe.ts';
import { CommandError, err, excerpt, syntaxError } from '../errors.ts';
import { Persistence } from '../persistence/persistence.ts';
import { countArgument, integerArgument, parseInt64, rangedArgument } from '../syntax/integers.ts';
import { millisecondsTimeout } from '../syntax/timeouts.ts';
import { roleReply } from './describe.ts';
import { type FailoverRequest, isAt } from './failover.ts';
import { replconf } from './replconf.ts';
import { Replication } from './replication.ts';
import { serveSync } from './sync-request.ts';

const replicationOf = ({ server }: Call): Replication => server.feature(Replication);

const requester = ({ client, args }: Call): string => `request from '${describeClient(client, args)}'`;

function replicaOf(call: Call): Reply {
  const replication = replicationOf(call);
  const { link, log, failover } = replication;
  if (failover.state !== 'no-failover') throw err('REPLICAOF not allowed while failing over.');
  if (asciiLower(call.arg(1)) === 'no' && asciiLower(call.arg(2)) === 'one') {
    replication.promote();
    if (link !== undefined) log.notice(`MASTER MODE enabled (user ${requester(call)})`);
    return OK;
  }
  if (call.client.link === 'replica') throw err('Command is not valid when client is a replica.');
  const port = rangedArgument(call.arg(2), 0, 65535, 'Invalid master port');
  // The name goes into one line of `INFO`, of the log and of the configuration file.
  const host = excerpt(call.arg(1), 255).replace(/[^\w.:-]|^$/g, '?');
  if (link?.port === port && asciiLower(link.host) === asciiLower(host)) {
    log.notice(
      'REPLICAOF would result into synchronization with the master we are already connected with. No operation performed.',
    );
    return status('OK Already connected to specified master');
  }
  replication.follow(port, host);
  log.notice(`REPLICAOF ${host}:${port} enabled (user ${requester(call)})`);
  return OK;
}

function sync(call: Call): Reply {
  const { client, args } = call;
  if (client.link !== undefined) return NO_REPLY;
  const replication = replicationOf(call);
  const replica = replication.replicas.of(client);
  if (asciiLower(args[3] ?? '') === 'failover') takeOver(call);
  if (replication.failover.state !== 'no-failover')
    throw new CommandError("NOMASTERLINK Can't SYNC while failing over");
  if (replication.link !== undefined && replication.link.state !== 'connected') {
    throw new CommandError("NOMASTERLINK Can't SYNC while not connected with my master");
  }
  if (client.output !== '') throw err('SYNC and PSYNC are invalid with pending output');
  if (replica.filter !== undefined && !replica.capabilities.has('eof'))
    throw err('Filtered replica requires EOF capability');
  replication.log.notice(`Replica ${replica.name} asks for synchronization`);
  if (args.length > 1 && parseInt64(call.arg(2)) === undefined) {
    replication.log.warn(`Replica ${replica.name} asks for synchronization but with a wrong offset`);
  }
  serveSync(
    replication,
    replica,
    args.length > 1 ? { id: call.arg(1), offset: integerArgument(call.arg(2)) } : undefined,
  );
  return NO_REPLY;
}

/** The master has run `FAILOVER`, and chosen this replica. */
function takeOver(call: Call): void {
  const replication = replicationOf(call);
  const { log, link, history } = replication;
  log.notice(`Failover request received for replid ${call.arg(1)}.`);
  if (link === undefined) throw err("PSYNC FAILOVER can't be sent to a master.");
  if (call.arg(1) !== history.id) throw err('PSYNC FAILOVER replid must match my replid.');
  replication.promote();
  log.notice(`MASTER MODE enabled (failover ${requester(call)})`);
}

function failoverRequest(call: Call): FailoverRequest {
  const request: FailoverRequest = {};
  for (const options = call.options(1); options.remaining > 0; ) {
    if (request.timeoutMs === undefined && options.remaining > 1 && options.accept('timeout')) {
      request.timeoutMs = integerArgument(options.value());
      if (request.timeoutMs <= 0) throw err('FAILOVER timeout must be greater than 0');
    } else if (request.target === undefined && options.remaining > 2 && options.accept('to')) {
      request.target = { ip: options.value(), port: integerArgument(options.value()) };
    } else if (!request.force && options.accept('force')) request.force = true;
    else throw syntaxError();
  }
  return request;
}

function failover(call: Call): Reply {
  const { failover, link, replicas } = replicationOf(call);
  if (call.args.length === 2 && asciiLower(call.arg(1)) === 'abort') {
    if (failover.state === 'no-failover') throw err('No failover in progress.');
    failover.abort('Failover manually aborted');
    return OK;
  }
  const request = failoverRequest(call);
  const { target, timeoutMs, force } = request;
  if (failover.state !== 'no-failover') throw err('FAILOVER already in progress.');
  if (link !== undefined) throw err('FAILOVER is not valid when server is a replica.');
  if (replicas.attached.length === 0) throw err('FAILOVER requires connected replicas.');
  if (force && (timeoutMs === undefined || target === undefined)) {
    throw err('FAILOVER with force option requires both a timeout and target HOST and IP.');
  }
  if (target !== undefined) {
    const replica = replicas.listed.find((each) => isAt(each, target));
    if (replica === undefined) throw err('FAILOVER target HOST and PORT is not a replica.');
    if (!replica.isOnline) throw err('FAILOVER target replica is not online.');
  }
  failover.begin(request);
  return OK;
}

function wait(call: Call): Reply {
  if (call.server.isReplica) {
    throw err(
      'WAIT cannot be used with replica instances. Please also note that since Redis 4.0 if a replica is configured to be writable (which is not the default) writes to replicas are just local and are not propagated.',
    );
  }
  const replicas = integerArgument(call.arg(1));
  const timeoutMs = millisecondsTimeout(call.arg(2), call.server.nowMs);
  return replicationOf(call).acknowledgements.waitForReplicas(call, replicas, timeoutMs);
}

function waitaof(call: Call): Reply {
  const { server } = call;
  const locals = rangedArgument(call.arg(1), 0, 1);
  const replicas = countArgument(call.arg(2));
  const timeoutMs = millisecondsTimeout(call.arg(3), server.nowMs);
  if (server.isReplica) {
    throw err(
      'WAITAOF cannot be used with replica instances. Please also note that writes to replicas are just local and are not propagated.',
    );
  }
  // `appendonly` may have been switched on while this code was still being fetched.
  server.feature(Persistence).aof.followSettings();
  return replicationOf(call).acknowledgements.waitForDisks(call, locals, replicas, timeoutMs);
}

export const handlers: Handlers = {
  replicaof: replicaOf,
  slaveof: replicaOf,
  sync,
  psync: sync,
  replconf,
  failover,
  role: (call) => roleReply(replicationOf(call)),
  wait,
  waitaof,
};
