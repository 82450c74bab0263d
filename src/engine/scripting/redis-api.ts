import { resolveCommand } from '../../catalog/commands.ts';
import type { Bytes } from '../../resp/bytes.ts';
import { errorReply, isError, status } from '../../resp/reply.ts';
import { excerpt } from '../errors.ts';
import { ServerLog } from '../persistence/log.ts';
import type { Server } from '../server.ts';
import { REDIS_VERSION } from '../server.ts';
import { formatDouble } from '../syntax/doubles.ts';
import { COMMAND_TICKS, ERROR_TICKS, TICKS_PER_WORK } from './fuel.ts';
import type { HostFunction, Lua } from './lua.ts';
import type { ScriptRun } from './run.ts';
import { sha1Hex } from './script.ts';
import type { LuaInput, Stack } from './stack.ts';
import { errorText } from './to-reply.ts';
import type { LuaTable } from './values.ts';

/** Marks an error table whose error is already in the server's statistics. */
export const COUNTED_FIELD = 'ignore_error_stats_update';

const LOG_LEVELS = { LOG_DEBUG: 0, LOG_VERBOSE: 1, LOG_NOTICE: 2, LOG_WARNING: 3 };
const REPLICATION_MODES = { REPL_NONE: 0, REPL_AOF: 1, REPL_SLAVE: 2, REPL_REPLICA: 2, REPL_ALL: 3 };
const AUDIENCES = ['none', 'aof', 'replicas', 'all'] as const;
const VERSION_NUMBER = REDIS_VERSION.split('.').reduce((number, part) => number * 256 + Number(part), 0);
const WRONG_ARGUMENTS = errorReply('ERR wrong number or type of arguments');
const DIGEST_TICKS = 600;

export type Members = Readonly<Record<string, HostFunction | number | Bytes>>;

/** Leaves one result. */
export function give(stack: Stack, value: LuaInput): number {
  stack.push(value);
  return 1;
}

/** Raises an error as the `redis` functions do: as a table, with no position in its text. */
export function complain(lua: Lua, text: Bytes): never {
  return lua.raise({ reply: errorReply(`ERR ${text}`), protocol: 2 });
}

/** The functions and constants of the `redis` table. */
export class RedisApi {
  private readonly lua: Lua;
  private readonly server: Server;
  private readonly currentRun: () => ScriptRun;

  constructor(lua: Lua, server: Server, currentRun: () => ScriptRun) {
    this.server = server;
    this.lua = lua;
    this.currentRun = currentRun;
  }

  /** What a library may use while it loads. */
  get basics(): Members {
    return { ...LOG_LEVELS, REDIS_VERSION, REDIS_VERSION_NUM: VERSION_NUMBER, log: (stack) => this.log(stack) };
  }

  get all(): Members {
    return {
      ...this.basics,
      ...REPLICATION_MODES,
      call: (stack) => this.command(stack, true),
      pcall: (stack) => this.command(stack, false),
      acl_check_cmd: (stack) => this.mayRun(stack),
      error_reply: (stack) => this.wrap(stack, (text) => errorReply(withCode(text))),
      status_reply: (stack) => this.wrap(stack, status),
      sha1hex: (stack) => this.digest(stack),
      setresp: (stack) => this.setProtocol(stack),
      set_repl: (stack) => this.setAudience(stack),
    };
  }

  private command(stack: Stack, raises: boolean): number {
    const { lua } = this;
    const run = this.currentRun();
    const args = commandArguments(stack);
    const { reply, work } =
      typeof args === 'string' ? { reply: errorReply(`ERR ${args}`), work: 0 } : run.perform(args);
    lua.machine.burn(COMMAND_TICKS + work * TICKS_PER_WORK);
    stack.push({ reply, protocol: run.client.protocol });
    if (!isError(reply)) return 1;
    lua.machine.burn(ERROR_TICKS);
    const error = stack.get(stack.size - 1) as LuaTable;
    if (typeof args !== 'string') lua.assign(error, COUNTED_FIELD, true);
    return raises ? lua.raise(error) : 1;
  }

  private mayRun(stack: Stack): number {
    const args = commandArguments(stack);
    if (typeof args === 'string') return complain(this.lua, args);
    const command = resolveCommand(args);
    if (command === undefined) return complain(this.lua, 'Invalid command passed to redis.acl_check_cmd()');
    if (!command.acceptsArity(args.length)) complain(this.lua, 'Wrong number of args for redis.acl_check_cmd()');
    const { server, client } = this.currentRun().call;
    return give(stack, server.access?.allows(client, command, args) ?? true);
  }

  private wrap(stack: Stack, toReply: typeof status): number {
    const text = stack.get(0);
    return give(stack, {
      reply: stack.size === 1 && typeof text === 'string' ? toReply(text) : WRONG_ARGUMENTS,
      protocol: 2,
    });
  }

  private digest(stack: Stack): number {
    if (stack.size !== 1) complain(this.lua, 'wrong number of arguments');
    const data = this.lua.stringOf(stack.get(0)) ?? '';
    this.lua.machine.burn(DIGEST_TICKS + data.length * 2);
    return give(stack, sha1Hex(data));
  }

  private log(stack: Stack): number {
    if (stack.size < 2) complain(this.lua, 'redis.log() requires two arguments or more.');
    const level = this.lua.numberOf(stack.get(0));
    if (level === undefined) return complain(this.lua, 'First argument must be a number (log level).');
    if (level <= LOG_LEVELS.LOG_DEBUG - 1 || level >= LOG_LEVELS.LOG_WARNING + 1)
      complain(this.lua, 'Invalid log level.');
    const text = [...stack.from(1)].flatMap((value) => this.lua.stringOf(value) ?? []).join(' ');
    if (level >= LOG_LEVELS.LOG_WARNING) this.server.feature(ServerLog).warn(text);
    else if (level >= LOG_LEVELS.LOG_NOTICE) this.server.feature(ServerLog).notice(text);
    return 0;
  }

  private setProtocol(stack: Stack): number {
    const version = this.onlyInteger(stack, 'setresp');
    if (version !== 2 && version !== 3) return complain(this.lua, 'RESP version must be 2 or 3.');
    this.currentRun().client.protocol = version;
    return 0;
  }

  private setAudience(stack: Stack): number {
    this.currentRun().call.server.effectAudience =
      AUDIENCES[this.onlyInteger(stack, 'set_repl')] ??
      complain(this.lua, 'Invalid replication flags. Use REPL_AOF, REPL_REPLICA, REPL_ALL or REPL_NONE.');
    return 0;
  }

  private onlyInteger(stack: Stack, name: string): number {
    if (stack.size !== 1) complain(this.lua, `redis.${name}() requires one argument.`);
    return Math.trunc(this.lua.numberOf(stack.get(0)) ?? 0);
  }
}

/** The command that the arguments spell, or what is wrong with them. */
function commandArguments(stack: Stack): Bytes[] | string {
  const args: Bytes[] = [];
  for (const value of stack.from(0)) {
    if (typeof value === 'string') args.push(value);
    else if (typeof value === 'number') args.push(formatDouble(value + 0));
    else return 'Lua redis lib command arguments must be strings or integers';
  }
  return args.length > 0 ? args : 'Please specify at least one argument for this redis lib call';
}

/** The first of several words counts as the error's code. */
function withCode(given: Bytes): Bytes {
  const text = excerpt(given).replace(/^-/, '');
  const codeEnd = text.indexOf(' ') + 1;
  return (codeEnd === 0 ? 'ERR ' : text.slice(0, codeEnd)) + errorText(text.slice(codeEnd));
}
