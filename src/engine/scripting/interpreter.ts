import type { Bytes } from '../../resp/bytes.ts';
import { errorReply, type Reply } from '../../resp/reply.ts';
import type { Call } from '../call.ts';
import { Client } from '../client.ts';
import { CommandError, excerpt, overLimit } from '../errors.ts';
import type { Server } from '../server.ts';
import { RUN_TICKS, TICKS_PER_US, TICKS_PER_WORK } from './fuel.ts';
import type { Lua, Outcome, Position } from './lua.ts';
import { Halt, MAX_LUA_MB } from './machine.ts';
import { COUNTED_FIELD } from './redis-api.ts';
import { ScriptRun } from './run.ts';
import { Sandbox } from './sandbox.ts';
import type { Script, ScriptKind } from './script.ts';
import { StuckScript } from './stuck-script.ts';
import { errorText, ReplyBuilder } from './to-reply.ts';
import { LuaTable, type LuaValue } from './values.ts';

export class OutOfFuel extends CommandError {
  /** Absent if no Lua code was running, as when a reply was being made. */
  readonly position: Position | undefined;

  constructor(position: Position | undefined) {
    super(overLimit('the script did more work than one command may').message);
    this.position = position;
  }
}

/**
 * Runs one kind of Lua code for a server, within limits. As in Redis, scripts and functions each have their own.
 * Code that passes a limit takes its sandbox with it, and the next use makes a new one.
 */
export class Interpreter {
  readonly server: Server;
  run: ScriptRun | undefined;
  private readonly kind: ScriptKind;
  private readonly client: Client;
  private sandbox: Sandbox | undefined;
  private ticksGranted = 0;

  constructor(server: Server, kind: ScriptKind) {
    this.server = server;
    this.kind = kind;
    this.client = new Client(server, 0);
  }

  get cpuSeconds(): number {
    return (this.ticksGranted - this.sandbox!.lua.machine.fuelTicks) / TICKS_PER_US / 1e6;
  }

  get heapBytes(): number {
    return this.sandbox?.lua.heapBytes ?? 0;
  }

  /** Forgets all that Lua holds. */
  reset(): void {
    this.sandbox = undefined;
  }

  /** Lets `action` use Lua, and charges its work to the call. */
  use<T>(call: Call, fuelTicks: number, action: (sandbox: Sandbox) => T): T {
    this.sandbox ??= new Sandbox(this, this.kind);
    const { lua } = this.sandbox;
    lua.machine.fuelTicks = fuelTicks;
    this.ticksGranted += fuelTicks;
    try {
      return action(this.sandbox);
    } catch (error) {
      if (error instanceof CommandError) throw error;
      this.reset();
      throw explain(error, lua);
    } finally {
      this.ticksGranted -= lua.machine.fuelTicks;
      call.work += Math.floor((fuelTicks - lua.machine.fuelTicks) / TICKS_PER_WORK);
    }
  }

  /** Runs a script as the call's command. `start` calls its Lua function. */
  execute(call: Call, script: Script, start: (sandbox: Sandbox) => Outcome): Reply {
    const run = new ScriptRun(call, script, this.client);
    // Replicas get the commands that the script ran, never the script.
    call.statedEffects = true;
    this.run = run;
    try {
      return this.use(call, RUN_TICKS, (sandbox) => replyTo(run, sandbox.lua, start(sandbox)));
    } catch (error) {
      // A transaction cannot be left waiting half way, so there the limit is the answer.
      if (!(error instanceof OutOfFuel) || error.position === undefined || call.nested) throw error;
      return new StuckScript(run, whereabouts(script, error.position)).begin();
    } finally {
      this.run = undefined;
      this.server.effectAudience = 'all';
    }
  }
}

function explain(error: unknown, lua: Lua): unknown {
  // This is how the host says that its own stack is full.
  if (error instanceof RangeError) return overLimit('the script nests its calls or patterns too deeply');
  if (!(error instanceof Halt)) return error;
  return error.reason === 'fuel' ? new OutOfFuel(lua.position()) : overLimit(`Lua may use at most ${MAX_LUA_MB} MB`);
}

const whereabouts = ({ name }: Script, { source, line }: Position): Bytes => `script: ${name}, on ${source}:${line}.`;

function replyTo({ call, script, client }: ScriptRun, lua: Lua, outcome: Outcome): Reply {
  const { raisedAt } = lua;
  const value = outcome.ok ? outcome.values[0] : outcome.error;
  call.errorCounted = value instanceof LuaTable && value.fields().get(COUNTED_FIELD) === true;
  if (outcome.ok) return new ReplyBuilder(client.protocol).build(value);
  return errorReply(errorText(`${describeError(lua, value)} ${whereabouts(script, raisedAt)}`));
}

/** The text of whatever a script raised, code first. */
export function describeError(lua: Lua, error: LuaValue): Bytes {
  if (!(error instanceof LuaTable)) return excerpt(`ERR ${lua.use('tostring', error)}`);
  return excerpt(lua.stringOf(error.fields().get('err')) ?? 'ERR unknown error');
}
