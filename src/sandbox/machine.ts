import variant from '@jitl/quickjs-wasmfile-release-sync';
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
} from 'quickjs-emscripten-core';
import { CodeError, type CodeFailure, failureFrom } from './failure.ts';
import { GUEST_SCRIPT } from './guest-script.generated.js';
import { lineInStack, MODULE_FILE, type ToGuest, type ToHost, WATCHER } from './messages.ts';
import { readMessages } from './read-messages.ts';

interface Memory {
  readonly buffer: ArrayBuffer;
  grow(pages: number): number;
}

// Browsers and Node both have this, but its types come only with the DOM's.
declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => Memory };

const PAGE_BYTES = 65_536;
const INITIAL_PAGES = 256;
export const MAX_MEMORY_MB = 96;
// A larger one would overflow the host's stack first.
const STACK_BYTES = 64 * 1024;
/** For one turn of the event loop. QuickJS asks about every 10,000 calls and loop steps, so this is 10 million of them. */
const FUEL_PER_TURN = 1000;
const JOBS_PER_FUEL = 500;

/**
 * One QuickJS with ioredis loaded, in a WebAssembly memory of its own. Loading takes about 100 ms, so `reset`
 * instead copies the memory back to how it then was. Nothing survives that, not even on `globalThis`.
 */
export class Machine {
  /** The host's own stack gave out inside the machine, and `reset` cannot repair that. */
  broken = false;
  private readonly memory: Memory;
  private readonly context: QuickJSContext;
  private readonly deliver: QuickJSHandle;
  private readonly takeOutbox: QuickJSHandle;
  private readonly snapshot: Uint8Array;
  private fuel = Number.POSITIVE_INFINITY;
  /** In this turn, the memory could not grow. */
  private starved = false;

  private constructor(memory: Memory, context: QuickJSContext) {
    this.memory = memory;
    this.context = context;
    const grow = memory.grow.bind(memory);
    memory.grow = (pages) => {
      this.starved = true;
      const before = grow(pages);
      this.starved = false;
      return before;
    };
    context.runtime.setMaxStackSize(STACK_BYTES);
    context.runtime.setInterruptHandler(() => --this.fuel < 0);
    const bridge = context
      .evalCode(`${GUEST_SCRIPT};((bridge) => (delete globalThis.bridge, bridge))(bridge)`, 'ioredis.js')
      .unwrap();
    this.deliver = context.getProp(bridge, 'deliver');
    this.takeOutbox = context.getProp(bridge, 'takeOutbox');
    const words = new Uint32Array(memory.buffer);
    let used = words.length;
    while (words[used - 1] === 0) used--;
    this.snapshot = new Uint8Array(memory.buffer).slice(0, used * 4 + PAGE_BYTES);
  }

  static async create(): Promise<Machine> {
    const wasmMemory = new WebAssembly.Memory({
      initial: INITIAL_PAGES,
      maximum: (MAX_MEMORY_MB * 2 ** 20) / PAGE_BYTES,
    });
    const module = await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory: wasmMemory as never }));
    return new Machine(wasmMemory, module.newContext());
  }

  reset(): void {
    new Uint8Array(this.memory.buffer).set(this.snapshot);
  }

  /** One turn of the guest's event loop. `attachment` is bytes, or a compiled module. Throws `CodeError`. */
  turn(unixMs: number, message: ToGuest, attachment?: Uint8Array | string): ToHost[] {
    this.fuel = FUEL_PER_TURN;
    this.starved = false;
    try {
      const escaped = this.deliverAndSettle(JSON.stringify([unixMs, message]), attachment);
      // With no memory left even for an error, QuickJS throws `null`, as the learner's code may.
      if (this.starved) throw new CodeError({ kind: 'memory', text: '', line: this.lineThrownAt() });
      if (this.fuel < 0) throw new CodeError(this.endlessLoop(escaped));
      if (escaped !== undefined) throw new CodeError(escaped);
      return this.collect();
    } catch (error) {
      if (error instanceof CodeError) throw error;
      this.broken = true;
      throw new CodeError({
        kind: error instanceof RangeError ? 'stack' : 'memory',
        text: String(error),
        line: undefined,
      });
    }
  }

  /** Gives what was thrown past the guest's own handlers, if anything. */
  private deliverAndSettle(json: string, attachment: Uint8Array | string | undefined): CodeFailure | undefined {
    const { context } = this;
    const args = [context.newString(json), this.attach(attachment)];
    const result = context.callFunction(this.deliver, context.undefined, args);
    for (const arg of args) arg.dispose();
    if (result.error) return this.failureOf(result.error);
    result.value.dispose();
    // A chain of promises can run for ever without one long job, so jobs use fuel too.
    while (this.fuel-- > 0 && context.runtime.hasPendingJob()) {
      const { error } = context.runtime.executePendingJobs(JOBS_PER_FUEL);
      if (error) return this.failureOf(error);
    }
    return undefined;
  }

  private attach(attachment: Uint8Array | string | undefined): QuickJSHandle {
    const { context } = this;
    if (attachment === undefined) return context.undefined;
    if (typeof attachment !== 'string') return context.newArrayBuffer(attachment.buffer);
    const result = context.evalCode(`(async function (exports, require, ${WATCHER}) {${attachment}\n})`, MODULE_FILE);
    if (result.error) throw new CodeError({ ...this.failureOf(result.error), kind: 'syntax' });
    return result.value;
  }

  /** In async code the interrupt becomes a rejection, so a little more running brings out the line that was stopped. */
  private endlessLoop(escaped: CodeFailure | undefined): CodeFailure {
    this.fuel = 2;
    this.context.runtime.executePendingJobs(20);
    return { kind: 'endless-loop', text: '', line: escaped?.line ?? this.lineThrownAt() };
  }

  private lineThrownAt(): number | undefined {
    this.fuel = FUEL_PER_TURN;
    const lines = this.collect().map((message) =>
      message[0] === 'threw' ? message[2].line : message[0] === 'crashed' ? message[1].line : undefined,
    );
    return lines.findLast(Boolean);
  }

  private collect(): ToHost[] {
    const result = this.context.callFunction(this.takeOutbox, this.context.undefined);
    if (result.error) throw new CodeError(this.failureOf(result.error));
    return readMessages(result.value.consume((text) => this.context.getString(text)));
  }

  private failureOf(error: QuickJSHandle): CodeFailure {
    if (this.starved) return { kind: 'memory', text: '', line: undefined };
    const { fuel } = this;
    this.fuel = 10;
    const dumped = this.context.dump(error);
    this.fuel = fuel;
    const text = dumped?.message === undefined ? String(dumped || null) : `${dumped.name}: ${dumped.message}`;
    return failureFrom({ text, line: lineInStack(dumped?.stack) });
  }
}
