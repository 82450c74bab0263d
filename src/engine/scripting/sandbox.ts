import type { Server } from '../server.ts';
import { Lua } from './lua.ts';
import { give, type Members, RedisApi } from './redis-api.ts';
import type { ScriptRun } from './run.ts';
import type { ScriptKind } from './script.ts';
import type { LuaTable, LuaValue } from './values.ts';
import { widenIntegers } from './wide-integers.ts';

/** The constants of POSIX's `lrand48`, so that a seed gives the numbers that it gives in Redis. */
const RAND48 = { multiplier: 0x5deece66dn, increment: 0xbn, seedSuffix: 0x330en, max: 2 ** 31 - 1 };

/** What a sandbox asks about the work that it is doing. */
export interface SandboxHost {
  readonly server: Server;
  readonly run: ScriptRun | undefined;
  /** The modelled time spent in Lua. */
  readonly cpuSeconds: number;
}

/** A Lua interpreter with the globals that Redis gives its scripts. */
export class Sandbox {
  readonly lua = new Lua();
  readonly api: RedisApi;
  /** The metatable that makes reading a missing name an error. */
  readonly strict: LuaTable;

  constructor(host: SandboxHost, kind: ScriptKind) {
    const { lua } = this;
    this.api = new RedisApi(
      lua,
      host.server,
      () => host.run ?? lua.raise('this function works only while a script runs'),
    );
    this.strict = lua.use('getmetatable', lua.globals) as LuaTable;
    lua.assign(
      this.strict,
      '__index',
      lua.createFunction((stack) => {
        const name = lua.stringOf(stack.get(1));
        if (name === undefined) lua.raise('Second argument to luaProtectedTableError must be a string or number');
        return lua.raise(`Script attempted to access nonexistent global variable '${name}'`);
      }),
    );
    const evalOnly: Members = {
      replicate_commands: (stack) => give(stack, true),
      breakpoint: (stack) => give(stack, false),
      debug: () => 0,
    };
    lua.assign(lua.globals, 'redis', this.tableOf({ ...this.api.all, ...(kind === 'SCRIPT' && evalOnly) }));
    // It is newer than Redis 8.0.
    lua.assign(lua.library('cjson'), 'decode_array_with_array_mt', undefined);
    lua.override(lua.library('os'), 'clock', (stack) => give(stack, host.cpuSeconds));
    widenIntegers(lua);
    replaceRandom(lua, host.server.random.uint32());
  }

  tableOf(members: Members, metatable?: LuaTable): LuaTable {
    const { lua } = this;
    const fields = Object.entries(members).map(([name, member]): [string, LuaValue] => [
      name,
      typeof member === 'function' ? lua.createFunction(member) : member,
    ]);
    return lua.createTable(fields, metatable);
  }
}

/** The originals still run, to check the arguments. */
function replaceRandom(lua: Lua, firstSeed: number): void {
  const stateFor = (seed: number): bigint => (BigInt(seed >>> 0) << 16n) | RAND48.seedSuffix;
  let state = stateFor(firstSeed);
  const integerOf = (value: LuaValue): number => (lua.numberOf(value) ?? 0) | 0;
  lua.override(lua.library('math'), 'randomseed', (stack, original) => {
    stack.run(original);
    state = stateFor(integerOf(stack.get(0)));
    return 0;
  });
  lua.override(lua.library('math'), 'random', (stack, original) => {
    const bounds = stack.from(0).map(integerOf);
    for (const [at, bound] of bounds.entries()) if (lua.numberOf(stack.get(at)) !== undefined) stack.set(at, bound);
    state = BigInt.asUintN(48, state * RAND48.multiplier + RAND48.increment);
    stack.run(original);
    const fraction = (Number(state >> 17n) % RAND48.max) / RAND48.max;
    if (bounds.length === 0) return give(stack, fraction);
    const [low, high] = (bounds.length === 1 ? [1, ...bounds] : bounds) as [number, number];
    return give(stack, Math.floor(fraction * (high - low + 1)) + low);
  });
}
