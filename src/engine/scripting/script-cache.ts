import type { Bytes } from '../../resp/bytes.ts';
import type { Reply } from '../../resp/reply.ts';
import type { Call } from '../call.ts';
import { err } from '../errors.ts';
import type { Server } from '../server.ts';
import { RUN_TICKS } from './fuel.ts';
import { Interpreter } from './interpreter.ts';
import type { Lua } from './lua.ts';
import { type Script, sha1Hex } from './script.ts';
import { readHeader } from './shebang.ts';
import type { LuaObject } from './values.ts';

/** Of the scripts that only `EVAL` brought, Redis keeps this many. */
const MAX_EVALUATED = 500;

export interface CachedScript extends Script {
  readonly source: Bytes;
  readonly body: Bytes;
}

/** The scripts that `EVALSHA` can run. */
export class ScriptCache {
  readonly interpreter: Interpreter;
  private readonly server: Server;
  private readonly byDigest = new Map<string, CachedScript>();
  /** Spares a repeated `EVAL` the hashing. */
  private readonly bySource = new Map<Bytes, CachedScript>();
  /** Least recently used first. */
  private readonly evictable = new Set<CachedScript>();
  private readonly compiled = new WeakMap<Lua, Map<CachedScript, LuaObject>>();

  constructor(server: Server) {
    this.server = server;
    this.interpreter = new Interpreter(server, 'SCRIPT');
  }

  get size(): number {
    return this.byDigest.size;
  }

  find(digest: string): CachedScript | undefined {
    return this.byDigest.get(digest.toLowerCase());
  }

  /** Throws if the script does not compile. One that is `pinned` stays until a flush. */
  add(call: Call, source: Bytes, pinned: boolean): CachedScript {
    const known = this.bySource.get(source);
    if (known !== undefined) {
      if (pinned) this.evictable.delete(known);
      return known;
    }
    this.server.budget.check(source.length);
    const script: CachedScript = { kind: 'SCRIPT', name: sha1Hex(source), source, ...readHeader(source) };
    this.interpreter.use(call, RUN_TICKS, ({ lua }) => {
      this.functionOf(lua, script);
      if (!pinned && this.evictable.size >= MAX_EVALUATED) this.evictOldest(lua);
    });
    this.byDigest.set(script.name, script);
    this.bySource.set(source, script);
    if (!pinned) this.evictable.add(script);
    this.server.budget.usedBytes += source.length;
    return script;
  }

  run(call: Call, script: CachedScript, keys: readonly Bytes[], args: readonly Bytes[]): Reply {
    if (this.evictable.delete(script)) this.evictable.add(script);
    return this.interpreter.execute(call, script, ({ lua }) => {
      lua.assign(lua.globals, 'KEYS', { reply: keys, protocol: 2 });
      lua.assign(lua.globals, 'ARGV', { reply: args, protocol: 2 });
      return lua.call(this.functionOf(lua, script));
    });
  }

  flush(): void {
    for (const script of this.byDigest.values()) this.forget(script);
    this.interpreter.reset();
  }

  private functionOf(lua: Lua, script: CachedScript): LuaObject {
    const functions = this.compiled.get(lua) ?? new Map<CachedScript, LuaObject>();
    const compiled = functions.get(script) ?? lua.compile(script.body, '@user_script');
    if (typeof compiled === 'string') throw err(`Error compiling script (new function): ${compiled}`);
    this.compiled.set(lua, functions.set(script, compiled));
    return compiled;
  }

  private evictOldest(lua: Lua): void {
    const script = this.evictable.values().next().value!;
    const functions = this.compiled.get(lua)!;
    if (functions.has(script)) lua.release(functions.get(script)!);
    functions.delete(script);
    this.forget(script);
    this.server.stats.evictedScripts++;
  }

  private forget(script: CachedScript): void {
    this.byDigest.delete(script.name);
    this.bySource.delete(script.source);
    this.evictable.delete(script);
    this.server.budget.usedBytes -= script.source.length;
  }
}
