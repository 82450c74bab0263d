import { asciiLower } from '../../catalog/commands.ts';
import type { Bytes } from '../../resp/bytes.ts';
import { err } from '../errors.ts';
import { describeError } from './interpreter.ts';
import type { Lua } from './lua.ts';
import { complain } from './redis-api.ts';
import type { Sandbox } from './sandbox.ts';
import type { Script } from './script.ts';
import { findFlag, type ScriptFlag } from './shebang.ts';
import type { Stack } from './stack.ts';
import { isFunction, type LuaObject, LuaTable, type LuaValue } from './values.ts';

export const VALID_NAME = /^\w+$/;
export const NAME_RULE =
  'Library names can only contain letters, numbers, or underscores(_) and must be at least one character long';

export interface LibraryFunction extends Script {
  readonly flags: ReadonlySet<ScriptFlag>;
  readonly description: Bytes | undefined;
}

/** A function as one sandbox holds it. The callback is kept. */
export interface Registration extends LibraryFunction {
  readonly callback: LuaObject;
}

/** Runs libraries' code in a sandbox, where it sees only what it needs to register its functions. */
export class LibraryLoader {
  private readonly lua: Lua;
  /** The metatable of the globals, which are empty: its `__index` decides what all code sees. */
  private readonly lookup: LuaTable;
  private readonly whileLoading: LuaTable;
  private readonly whileRunning: LuaTable;
  private registered: Map<Bytes, Registration> | undefined;

  constructor(sandbox: Sandbox) {
    const { lua, strict, api } = sandbox;
    const { globals } = lua;
    this.lua = lua;
    const redis = sandbox.tableOf({ ...api.basics, register_function: (stack) => this.register(stack) }, strict);
    const standard = [...globals.fields()];
    this.whileLoading = lua.createTable([['redis', redis]], strict);
    this.whileRunning = lua.createTable(
      standard.filter(([name]) => name !== 'KEYS' && name !== 'ARGV'),
      strict,
    );
    this.lookup = lua.createTable([['__index', this.whileRunning]]);
    for (const [name] of standard) lua.assign(globals, name, undefined);
    globals.readOnly = false;
    lua.use('setmetatable', globals, this.lookup);
    globals.readOnly = true;
  }

  load(body: Bytes): Map<Bytes, Registration> {
    const { lua } = this;
    const chunk = lua.compile(body, '@user_function');
    if (typeof chunk === 'string') throw err(`Error compiling function: ${chunk}`);
    const registered = new Map<Bytes, Registration>();
    this.registered = registered;
    lua.assign(this.lookup, '__index', this.whileLoading);
    const outcome = lua.call(chunk);
    const failure = outcome.ok ? undefined : describeError(lua, outcome.error);
    lua.assign(this.lookup, '__index', this.whileRunning);
    this.registered = undefined;
    lua.release(chunk);
    if (failure === undefined) return registered;
    for (const { callback } of registered.values()) lua.release(callback);
    throw err(`Error registering functions: ${failure}`);
  }

  private register(stack: Stack): number {
    const { lua, registered } = this;
    if (registered === undefined)
      return this.refuse('redis.register_function can only be called on FUNCTION LOAD command');
    if (stack.size < 1 || stack.size > 2) this.refuse('wrong number of arguments to redis.register_function');
    const registration = stack.size === 1 ? this.readNamed(stack.get(0)) : this.readPositional(stack);
    if (!VALID_NAME.test(registration.name)) this.refuse(NAME_RULE);
    if (registered.has(registration.name)) this.refuse('Function already exists in the library');
    registered.set(registration.name, registration);
    lua.keep(registration.callback);
    return 0;
  }

  private readPositional(stack: Stack): Registration {
    const [name, callback] = [this.lua.stringOf(stack.get(0)), stack.get(1)];
    if (name === undefined) this.refuse('first argument to redis.register_function must be a string');
    if (!isFunction(callback)) this.refuse('second argument to redis.register_function must be a function');
    return { kind: 'FUNCTION', name, callback, flags: new Set(), description: undefined };
  }

  private readNamed(table: LuaValue): Registration {
    if (!(table instanceof LuaTable)) {
      this.refuse(
        'calling redis.register_function with a single argument is only applicable to Lua table (representing named arguments).',
      );
    }
    let name: Bytes | undefined;
    let description: Bytes | undefined;
    let callback: LuaObject | undefined;
    let flags = new Set<ScriptFlag>();
    for (const [key, value] of table.entries()) {
      const option = this.text(key, 'named argument key given to redis.register_function is not a string');
      const mustBe = (what: string): string =>
        `${asciiLower(option)} argument given to redis.register_function must be a ${what}`;
      switch (asciiLower(option)) {
        case 'function_name':
          name = this.text(value, mustBe('string'));
          break;
        case 'description':
          description = this.text(value, mustBe('string'));
          break;
        case 'callback':
          callback = isFunction(value) ? value : this.refuse(mustBe('function'));
          break;
        case 'flags':
          flags = this.readFlags(value);
          break;
        default:
          this.refuse('unknown argument given to redis.register_function');
      }
    }
    if (name === undefined) this.refuse('redis.register_function must get a function name argument');
    if (callback === undefined) this.refuse('redis.register_function must get a callback argument');
    return { kind: 'FUNCTION', name, callback, flags, description };
  }

  private readFlags(table: LuaValue): Set<ScriptFlag> {
    if (!(table instanceof LuaTable)) {
      this.refuse('flags argument to redis.register_function must be a table representing function flags');
    }
    const unknown = 'unknown flag given';
    return new Set(table.list().map((flag) => findFlag(asciiLower(this.text(flag, unknown))) ?? this.refuse(unknown)));
  }

  private text(value: LuaValue, complaint: string): Bytes {
    return this.lua.stringOf(value) ?? this.refuse(complaint);
  }

  private refuse(complaint: string): never {
    return complain(this.lua, complaint);
  }
}
