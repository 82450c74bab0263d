import { asciiLower } from '../../../catalog/commands.ts';
import { OK, type Reply } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { CommandError, err, notSimulated } from '../../errors.ts';
import { Scripting } from '../../scripting/scripting.ts';
import { countLazyFlush, hasValidFlushMode, keysAndArguments, kill } from './common.ts';

const DIGEST_LENGTH = 40;

const noScript = (): CommandError => new CommandError('NOSCRIPT No matching script. Please use EVAL.');

function evaluate(call: Call): Reply {
  const cache = call.server.feature(Scripting).cache;
  const [keys, args] = keysAndArguments(call);
  return cache.run(call, cache.add(call, call.arg(1), false), keys, args);
}

function evaluateByDigest(call: Call): Reply {
  const cache = call.server.feature(Scripting).cache;
  if (call.arg(1).length !== DIGEST_LENGTH) throw noScript();
  const [keys, args] = keysAndArguments(call);
  const script = cache.find(call.arg(1));
  if (script === undefined) throw noScript();
  return cache.run(call, script, keys, args);
}

function exists({ server, args }: Call): Reply {
  const cache = server.feature(Scripting).cache;
  return args.slice(2).map((digest) => Number(cache.find(digest) !== undefined));
}

function flush(call: Call): Reply {
  if (!hasValidFlushMode(call)) throw err('SCRIPT FLUSH only support SYNC|ASYNC option');
  countLazyFlush(call, call.server.feature(Scripting).scriptCount);
  call.server.feature(Scripting).cache.flush();
  return OK;
}

function debug(call: Call): Reply {
  if (call.nested) throw err('SCRIPT DEBUG must be called outside a pipeline');
  const mode = asciiLower(call.arg(2));
  if (mode === 'yes' || mode === 'sync') throw notSimulated('The Lua debugger');
  if (mode !== 'no') throw err('Use SCRIPT DEBUG YES/SYNC/NO');
  return OK;
}

export const scriptHandlers: Handlers = {
  eval: evaluate,
  eval_ro: evaluate,
  evalsha: evaluateByDigest,
  evalsha_ro: evaluateByDigest,
  'script|load': (call) => call.server.feature(Scripting).cache.add(call, call.arg(2), true).name,
  'script|exists': exists,
  'script|flush': flush,
  'script|kill': (call) => kill(call, 'SCRIPT'),
  'script|debug': debug,
};
