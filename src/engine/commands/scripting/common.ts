import { asciiLower } from '../../../catalog/commands.ts';
import type { Bytes } from '../../../resp/bytes.ts';
import { OK, type Reply } from '../../../resp/reply.ts';
import type { Call } from '../../call.ts';
import { CommandError, err } from '../../errors.ts';
import type { ScriptKind } from '../../scripting/script.ts';
import { StuckScript } from '../../scripting/stuck-script.ts';
import { integerArgument } from '../../syntax/integers.ts';
import { MAX_INLINE_FREE_PIECES } from '../../time/costs.ts';

const FIRST_KEY = 3;

export function keysAndArguments({ args }: Call, complaint?: string): [keys: Bytes[], args: Bytes[]] {
  const count = integerArgument(args[2]!, complaint);
  if (count > args.length - FIRST_KEY) throw err("Number of keys can't be greater than number of args");
  if (count < 0) throw err("Number of keys can't be negative");
  return [args.slice(FIRST_KEY, FIRST_KEY + count), args.slice(FIRST_KEY + count)];
}

export function hasValidFlushMode({ args }: Call): boolean {
  return args.length === 2 || (args.length === 3 && ['sync', 'async'].includes(asciiLower(args[2]!)));
}

export function countLazyFlush({ server, args }: Call, count: number): void {
  if (asciiLower(args[2] ?? '') === 'async' && count > MAX_INLINE_FREE_PIECES) server.stats.lazilyFreed += count;
}

export function kill({ server }: Call, kind: ScriptKind): Reply {
  if (!(server.busyScript instanceof StuckScript)) throw new CommandError('NOTBUSY No scripts in execution right now.');
  server.busyScript.kill(kind);
  return OK;
}
