import { readLuaBinary } from '#lua-binary';
import { type Bytes, bytesFromArray } from '../../resp/bytes.ts';
import { addMeter, FUEL_EXPORT } from './meter.ts';

type WasmFunction = (...args: number[]) => number;

interface Exports {
  readonly memory: { readonly buffer: ArrayBuffer; grow(pages: number): number };
  readonly __indirect_function_table: { get(slot: number): WasmFunction; set(slot: number, to: WasmFunction): void };
  readonly [FUEL_EXPORT]: { value: number };
  __wasm_call_ctors(): void;
  emscripten_stack_get_current(): number;
  _emscripten_stack_restore(address: number): void;
  setThrew(threw: number, value: number): void;
  set_compat(flags: number): void;
  init(): number;
  eval(result: number, source: number, length: number): void;
  alloc(length: number): number;
}

// Browsers and Node both have this, but its types come only with the DOM's.
declare const WebAssembly: {
  compile(binary: Uint8Array): Promise<object>;
  Module: { imports(module: object): { name: string }[] };
  Instance: new <T>(module: object, imports: object) => { exports: T };
};

export const MAX_LUA_MB = 256;

const PAGE_BYTES = 65_536;
/** The binary asks for 64 MB at once, which costs a full garbage collection for every few servers. */
const MIN_PAGES = 64;
const MAX_PAGES = MAX_LUA_MB * 16;
/** The build's own 64 kB would be overrun, unnoticed, before Lua's limit on nested C calls is reached. */
const C_STACK_BYTES = 2 * 1024 * 1024;
const WITH_OS_LIBRARY = 2;
/** The meter needs an import to call, and this is the one with no arguments. C's `abort` calls it too. */
const ABORT_IMPORT = '_abort_js';
const JUMP_TICKS = 800;
const PROTECTED_CALL_TICKS = 20;
/** Moving more bytes than this in or out is charged, at a tick for each. */
const SHORT_BYTES = 64;

/** A module that exports its one import, `e.f`, typed as a `lua_CFunction`. Only so can JavaScript enter a table. */
const ADAPTER = Uint8Array.from(
  '\0asm\x01\0\0\0' + '\x01\x06\x01\x60\x01\x7f\x01\x7f' + '\x02\x07\x01\x01e\x01f\0\0' + '\x07\x05\x01\x01f\0\0',
  (byte) => byte.charCodeAt(0),
);

/** What C's `longjmp` throws. */
const JUMP = Symbol('longjmp');

/** Stops a machine in the middle of whatever it does. No Lua code can catch it, and the machine is of no use after. */
export class Halt extends Error {
  readonly reason: 'fuel' | 'memory';

  constructor(reason: 'fuel' | 'memory') {
    super(`Lua ran out of ${reason}`);
    this.reason = reason;
  }
}

let modules: { readonly lua: object; readonly adapter: object } | undefined;

/** After this, a machine can be made at any moment without waiting. */
export async function loadMachineCode(): Promise<void> {
  if (modules !== undefined) return;
  const binary = await readLuaBinary();
  const onEmpty = WebAssembly.Module.imports(await WebAssembly.compile(binary)).findIndex(
    ({ name }) => name === ABORT_IMPORT,
  );
  const lua = await WebAssembly.compile(addMeter(binary, { onEmpty, minPages: MIN_PAGES, maxPages: MAX_PAGES }));
  modules = { lua, adapter: await WebAssembly.compile(ADAPTER) };
}

/**
 * One instance of lua-redis-wasm's binary. It takes the place of the package's JavaScript, which can neither stop a
 * script nor replace a broken instance at once, and it gives the binary no clock and no files.
 */
export class Machine {
  /** Replaced whenever the memory grows. */
  view: DataView;
  /** Called as a Lua error is raised, while the call stack still stands. */
  onRaise: () => void = () => {};
  /** Asked as a protected call begins: what is to be done if it ends in an error. */
  catcherFor: (state: number) => ((state: number) => void) | undefined = () => undefined;
  private bytes: Uint8Array;
  private readonly exports: Exports;
  private readonly functions: WasmFunction[] = [];
  /** What the binary gets the next time it asks its host for a command's reply. */
  private offered: Bytes = '';

  constructor(fuelTicks: number) {
    const env = this.imports();
    this.exports = new WebAssembly.Instance<Exports>(modules!.lua, { env, wasi_snapshot_preview1: env }).exports;
    const { exports } = this;
    this.view = new DataView(exports.memory.buffer);
    this.bytes = new Uint8Array(exports.memory.buffer);
    this.fuelTicks = fuelTicks;
    exports.__wasm_call_ctors();
    exports._emscripten_stack_restore((exports.alloc(C_STACK_BYTES) + C_STACK_BYTES) & ~15);
    exports.set_compat(WITH_OS_LIBRARY);
    exports.init();
  }

  get fuelTicks(): number {
    return this.exports.fuel.value;
  }

  set fuelTicks(ticks: number) {
    this.exports.fuel.value = ticks;
  }

  /** Charges for work done outside the binary. */
  burn(ticks: number): void {
    const left = this.fuelTicks - ticks;
    this.fuelTicks = Math.max(left, -1);
    if (left < 0) throw new Halt('fuel');
  }

  word(address: number): number {
    return this.view.getInt32(address, true);
  }

  setWord(address: number, value: number): void {
    this.view.setInt32(address, value, true);
  }

  read(address: number, length: number): Bytes {
    if (length > SHORT_BYTES) {
      this.burn(length);
      return bytesFromArray(this.bytes.subarray(address, address + length));
    }
    const codes = new Array<number>(length);
    for (let at = 0; at < length; at++) codes[at] = this.bytes[address + at]!;
    return String.fromCharCode.apply(null, codes);
  }

  /** The C function behind a function pointer. */
  functionAt(slot: number): WasmFunction {
    this.functions[slot] ??= this.exports.__indirect_function_table.get(slot);
    return this.functions[slot];
  }

  replaceFunction(slot: number, f: (state: number) => number): void {
    const adapter = new WebAssembly.Instance<{ f: WasmFunction }>(modules!.adapter, { e: { f } });
    this.exports.__indirect_function_table.set(slot, adapter.exports.f);
  }

  offer(packedReply: Bytes): void {
    this.offered = packedReply;
  }

  /** Runs a chunk through the package's own entry point, and gives its packed result. */
  evaluate(source: Bytes): Bytes {
    const result = this.exports.alloc(8);
    this.exports.eval(result, this.store(source), source.length);
    return this.read(this.word(result), this.word(result + 4));
  }

  private store(data: Bytes): number {
    if (data.length > SHORT_BYTES) this.burn(data.length);
    const address = this.exports.alloc(data.length);
    const { bytes } = this;
    for (let at = 0; at < data.length; at++) bytes[address + at] = data.charCodeAt(at);
    return address;
  }

  private imports(): Record<string, (...args: number[]) => unknown> {
    const unavailable = WebAssembly.Module.imports(modules!.lua).map(({ name }) => [
      name,
      () => {
        throw new Error(`Lua called ${name}`);
      },
    ]);
    const answer = (result: number, data: Bytes): void => {
      this.setWord(result, data === '' ? 0 : this.store(data));
      this.setWord(result + 4, data.length);
    };
    return {
      ...Object.fromEntries(unavailable),
      host_redis_props: (result: number) => answer(result, ''),
      host_redis_pcall: (result: number) => answer(result, this.offered),
      emscripten_resize_heap: (neededBytes: number) => this.grow(neededBytes >>> 0),
      invoke_vii: (slot: number, state: number, data: number) => this.callProtected(slot, state, data),
      _emscripten_throw_longjmp: () => {
        this.burn(JUMP_TICKS);
        this.onRaise();
        throw JUMP;
      },
      [ABORT_IMPORT]: () => {
        // The C libraries abort only when they cannot have the memory they want.
        throw new Halt(this.fuelTicks < 0 ? 'fuel' : 'memory');
      },
    };
  }

  private callProtected(slot: number, state: number, data: number): void {
    const { exports } = this;
    const stackPointer = exports.emscripten_stack_get_current();
    const catcher = this.catcherFor(state);
    this.burn(PROTECTED_CALL_TICKS);
    try {
      this.functionAt(slot)(state, data);
    } catch (thrown) {
      if (thrown !== JUMP) throw thrown;
      exports._emscripten_stack_restore(stackPointer);
      catcher?.(state);
      exports.setThrew(1, 0);
    }
  }

  private grow(neededBytes: number): boolean {
    const { memory } = this.exports;
    const pages = this.bytes.length / PAGE_BYTES;
    const neededPages = Math.ceil(neededBytes / PAGE_BYTES);
    if (neededPages > MAX_PAGES) throw new Halt('memory');
    memory.grow(Math.min(Math.max(neededPages, pages * 2), MAX_PAGES) - pages);
    this.view = new DataView(memory.buffer);
    this.bytes = new Uint8Array(memory.buffer);
    return true;
  }
}
