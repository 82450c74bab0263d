import type { Bytes } from '../../resp/bytes.ts';
import { CLOSURE, FRAME, PROTOTYPE, SHARED, SLOT, STATE } from './layout.ts';
import { Machine } from './machine.ts';
import { type Builtin, type LuaInput, Stack } from './stack.ts';
import { type LuaObject, LuaTable, type LuaValue, readString } from './values.ts';

/** A function that Lua can call. It finds its arguments on the stack, and tells how many results it left on top. */
export type HostFunction = (stack: Stack) => number;

export interface Position {
  /** The chunk's name, such as `@user_script`. */
  readonly source: Bytes;
  readonly line: number;
}

export type Outcome =
  { readonly ok: true; readonly values: LuaValue[] } | { readonly ok: false; readonly error: LuaValue };

const SETUP_TICKS = 10_000_000;
const HOST_CALL_TICKS = 40;
const INSTRUCTION_BYTES = 4;
const RAISER_AND_CALLER = 2;
const IN_C: Position = { source: '=[C]', line: -1 };

/** A Lua 5.1 interpreter, with what Lua's C API would offer: calls both ways, tables, errors and their positions. */
export class Lua {
  readonly machine = new Machine(SETUP_TICKS);
  readonly globals: LuaTable;
  /** Where the latest error was raised. */
  raisedAt: Position = IN_C;
  /** The standard globals, before anything replaced them. */
  private readonly standard: ReadonlyMap<LuaValue, LuaValue>;
  private readonly hostFunctions = new Map<number, HostFunction>();
  /** The function pointer that leads to `hostFunctions`. */
  private readonly hostSlot: number;
  private readonly unpack: Builtin;
  private readonly protectedCall: Builtin;
  private readonly raiseError: Builtin;
  private readonly kept: LuaTable;
  private mainState = 0;
  /** The stack of the host function now running, or else the main thread's. */
  private stack: Stack;

  constructor() {
    const { machine } = this;
    const addressOf = (name: string): number => Number(/0x\w+/.exec(machine.evaluate(`return tostring(${name})`))![0]);
    const slotOf = (name: string): number => machine.word(addressOf(name) + CLOSURE.code);
    // The package's `redis.pcall` is the one way to have strings and tables built, and its `redis.call` is spare.
    this.unpack = machine.functionAt(slotOf('redis.pcall'));
    this.protectedCall = machine.functionAt(slotOf('pcall'));
    this.raiseError = machine.functionAt(slotOf('error'));
    this.hostSlot = slotOf('redis.call');
    this.globals = this.findMainThread();
    this.standard = this.globals.fields();
    this.stack = new Stack(machine, this.mainState, this.unpack);
    this.stack.size = 0;
    this.stack.push({ reply: [], protocol: 2 });
    this.kept = this.stack.get(0) as LuaTable;
    for (const value of this.standard.values()) if (typeof value === 'object') this.keep(value);
    machine.replaceFunction(this.hostSlot, (state) => this.enterHost(state));
    machine.onRaise = () => {
      this.raisedAt = this.position(RAISER_AND_CALLER) ?? IN_C;
    };
    const pcall = (this.standard.get('pcall') as LuaObject).address;
    machine.catcherFor = (state) =>
      this.closureAt(machine.word(state + STATE.frame)) === pcall ? this.unwrapError : undefined;
  }

  get heapBytes(): number {
    const { machine } = this;
    return machine.word(machine.word(this.mainState + STATE.shared) + SHARED.heapBytes);
  }

  call(callee: LuaValue, ...args: LuaInput[]): Outcome {
    const { stack } = this;
    const start = stack.size;
    stack.push(callee);
    for (const arg of args) stack.push(arg);
    stack.run(this.protectedCall, start);
    const [ok, values] = [stack.get(start), stack.from(start + 1)];
    stack.size = start;
    return ok ? { ok: true, values } : { ok: false, error: values[0] };
  }

  /** Calls a standard global function that is not expected to fail, for its first result. */
  use(name: string, ...args: LuaInput[]): LuaValue {
    return this.firstResult(this.standard.get(name), args);
  }

  /** Takes a numeric string too, as Lua's library does. */
  numberOf(value: LuaValue): number | undefined {
    const number = typeof value === 'string' ? this.use('tonumber', value) : value;
    return typeof number === 'number' ? number : undefined;
  }

  /** Takes a number too, as Lua's library does. */
  stringOf(value: LuaValue): Bytes | undefined {
    const text = typeof value === 'number' ? this.use('tostring', value) : value;
    return typeof text === 'string' ? text : undefined;
  }

  /** A kept function, or the syntax error. */
  compile(source: Bytes, chunkName: string): LuaObject | Bytes {
    const outcome = this.call(this.standard.get('loadstring'), source, chunkName);
    if (!outcome.ok) return String(outcome.error);
    const [chunk, complaint] = outcome.values;
    return chunk === undefined ? String(complaint) : this.keep(chunk as LuaObject);
  }

  /** Saves an object from the garbage collector until it has been released as often as kept. */
  keep<T extends LuaObject>(object: T): T {
    this.countKeepers(object, 1);
    return object;
  }

  release(object: LuaObject): void {
    this.countKeepers(object, -1);
  }

  /** Writes to a table even if scripts may not. */
  assign(table: LuaTable, key: LuaValue, value: LuaInput): void {
    const { readOnly } = table;
    table.readOnly = false;
    this.use('rawset', table, key, value);
    table.readOnly = readOnly;
  }

  /** A kept table that scripts cannot change. */
  createTable(fields: Iterable<readonly [LuaValue, LuaValue]>, metatable?: LuaTable): LuaTable {
    const table = this.keep(this.use('setmetatable', { reply: [], protocol: 2 }, metatable) as LuaTable);
    for (const [key, value] of fields) this.assign(table, key, value);
    table.readOnly = true;
    return table;
  }

  /** To Lua the result is a C function, so a tail call to it leaves the caller's line known. */
  createFunction(host: HostFunction): LuaObject {
    // `string.gmatch` makes a new C closure, which can be pointed elsewhere.
    const closure = this.keep(this.firstResult(this.library('string').fields().get('gmatch'), ['', '']) as LuaObject);
    this.machine.setWord(closure.address + CLOSURE.code, this.hostSlot);
    this.hostFunctions.set(closure.address, host);
    return closure;
  }

  library(name: string): LuaTable {
    return this.standard.get(name) as LuaTable;
  }

  /** Puts a host function in the place of a library's C function, which it may still run. */
  override(library: LuaTable, name: string, host: (stack: Stack, original: Builtin) => number): void {
    const { machine } = this;
    const { address } = library.fields().get(name) as LuaObject;
    const original = machine.functionAt(machine.word(address + CLOSURE.code));
    this.assign(
      library,
      name,
      this.createFunction((stack) => host(stack, original)),
    );
  }

  /** For a host function: as Lua's `error`, so a string gains the caller's position. */
  raise(error: LuaInput): never {
    const { stack } = this;
    stack.size = 0;
    stack.push(error);
    stack.run(this.raiseError);
    throw new Error('Lua returned from raising an error');
  }

  /** The line of the main thread's innermost Lua function, if there is one within so many calls. */
  position(maxFrames = Number.POSITIVE_INFINITY): Position | undefined {
    const { machine, mainState } = this;
    const top = machine.word(mainState + STATE.frame);
    const bottom = Math.max(machine.word(mainState + STATE.firstFrame), top - maxFrames * FRAME.bytes);
    for (let frame = top; frame > bottom; frame -= FRAME.bytes) {
      const closure = this.closureAt(frame);
      if (machine.view.getUint8(closure + CLOSURE.isC) === 0) {
        const pc = machine.word(frame === top ? mainState + STATE.savedPc : frame + FRAME.savedPc);
        return this.positionIn(machine.word(closure + CLOSURE.code), pc);
      }
    }
    return undefined;
  }

  private closureAt(frame: number): number {
    return this.machine.word(this.machine.word(frame + FRAME.callee));
  }

  /**
   * `pcall` gives the text of an error table, as scripts from before there were such tables expect. A host function
   * around `pcall` would fill a browser's stack before Lua's own limit on nesting is reached.
   */
  private readonly unwrapError = (state: number): void => {
    const stack = new Stack(this.machine, state, this.unpack);
    const top = stack.size - 1;
    const error = stack.get(top);
    const text = error instanceof LuaTable ? error.fields().get('err') : undefined;
    if (typeof text === 'string' || typeof text === 'number') stack.set(top, text);
  };

  private firstResult(callee: LuaValue, args: readonly LuaInput[]): LuaValue {
    const outcome = this.call(callee, ...args);
    return outcome.ok ? outcome.values[0] : undefined;
  }

  private countKeepers(object: LuaObject, change: number): void {
    // On the stack, the object is safe while the calls allocate.
    this.stack.push(object);
    const count = Number(this.use('rawget', this.kept, object) ?? 0) + change;
    this.assign(this.kept, object, count > 0 ? count : undefined);
    this.stack.size--;
  }

  private positionIn(prototype: number, nextInstruction: number): Position {
    const { machine } = this;
    const offset = nextInstruction - machine.word(prototype + PROTOTYPE.instructions) - INSTRUCTION_BYTES;
    // Lines and instructions are parallel arrays of the same width.
    const line = machine.word(machine.word(prototype + PROTOTYPE.lines) + Math.max(offset, 0));
    return { source: readString(machine, machine.word(prototype + PROTOTYPE.source)), line };
  }

  /** Has Lua call out once, which shows where its state is. Gives the table of globals. */
  private findMainThread(): LuaTable {
    const { machine } = this;
    let globals: LuaValue;
    machine.replaceFunction(this.hostSlot, (state) => {
      this.mainState = state;
      globals = new Stack(machine, state, this.unpack).get(0);
      return 0;
    });
    machine.evaluate('redis.call(_G)');
    // The meter replaces the package's instruction limit. Lua goes on noting its line for the absent hook.
    machine.setWord(this.mainState + STATE.hook, 0);
    return globals as LuaTable;
  }

  private enterHost(state: number): number {
    const { machine, stack: outer } = this;
    machine.burn(HOST_CALL_TICKS);
    const closure = machine.word(machine.word(state + STATE.base) - SLOT.bytes);
    this.stack = new Stack(machine, state, this.unpack);
    try {
      return this.hostFunctions.get(closure)!(this.stack);
    } finally {
      this.stack = outer;
    }
  }
}
