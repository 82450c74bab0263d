import type { Reply } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { integerArgument } from '../../syntax/integers.ts';
import { millisecondsTimeout } from '../../syntax/timeouts.ts';

/** A server with no replicas gets no acknowledgement, so asking for any runs into the timeout. */
function wait(call: Call): Reply {
  const replicas = integerArgument(call.arg(1));
  const timeoutMs = millisecondsTimeout(call.arg(2), call.server.nowMs);
  return replicas > 0 ? call.block({ keys: [], timeoutMs, timeoutReply: 0 }) : 0;
}

export const acknowledgementHandlers: Handlers = { wait };
