import type { Reply } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { err } from '../../errors.ts';
import { countArgument, integerArgument, rangedArgument } from '../../syntax/integers.ts';
import { millisecondsTimeout } from '../../syntax/timeouts.ts';

/** A server with no replicas gets no acknowledgement, so asking for any runs into the timeout. */
function awaitReplicas(call: Call, replicas: number, timeoutMs: number, reply: Reply): Reply {
  return replicas > 0 ? call.block({ keys: [], timeoutMs, timeoutReply: reply }) : reply;
}

function wait(call: Call): Reply {
  const replicas = integerArgument(call.arg(1));
  return awaitReplicas(call, replicas, millisecondsTimeout(call.arg(2), call.server.nowMs), 0);
}

function waitaof(call: Call): Reply {
  const localSyncs = rangedArgument(call.arg(1), 0, 1);
  const replicas = countArgument(call.arg(2));
  const timeoutMs = millisecondsTimeout(call.arg(3), call.server.nowMs);
  if (localSyncs > 0) throw err('WAITAOF cannot be used when numlocal is set but appendonly is disabled.');
  return awaitReplicas(call, replicas, timeoutMs, [0, 0]);
}

export const acknowledgementHandlers: Handlers = { wait, waitaof };
