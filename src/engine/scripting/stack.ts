import type { Protocol, Reply } from '../../resp/reply.ts';
import { FRAME, SLOT, STATE } from './layout.ts';
import type { Machine } from './machine.ts';
import { packReply } from './pack.ts';
import { type LuaValue, readValue, turnFalseToNil, writeValue } from './values.ts';

/** One of the binary's C functions. It finds its arguments on a thread's stack, and tells how many results it left. */
export type Builtin = (state: number) => number;

/** A reply that is to become a Lua value. */
export interface ReplyInput {
  readonly reply: Reply;
  readonly protocol: Protocol;
}

export type LuaInput = LuaValue | ReplyInput;

/** The slots of a Lua thread that belong to the C function now running, counted from 0. There is room to push 20. */
export class Stack {
  private readonly machine: Machine;
  private readonly state: number;
  private readonly unpack: Builtin;

  /** `unpack` builds the value that the machine has on offer. */
  constructor(machine: Machine, state: number, unpack: Builtin) {
    this.machine = machine;
    this.state = state;
    this.unpack = unpack;
  }

  get size(): number {
    return (this.machine.word(this.state + STATE.top) - this.slot(0)) / SLOT.bytes;
  }

  set size(size: number) {
    this.machine.setWord(this.state + STATE.top, this.slot(size));
  }

  get(index: number): LuaValue {
    return index < this.size ? readValue(this.machine, this.slot(index)) : undefined;
  }

  from(start: number): LuaValue[] {
    const values: LuaValue[] = [];
    for (let at = start, { size } = this; at < size; at++) values.push(readValue(this.machine, this.slot(at)));
    return values;
  }

  push(value: LuaInput): void {
    if (typeof value === 'string') this.pushReply(value, 2);
    else if (typeof value === 'object' && 'reply' in value) this.pushReply(value.reply, value.protocol);
    else writeValue(this.machine, this.slot(this.size++), value);
  }

  set(index: number, value: LuaInput): void {
    this.push(value);
    const [from, to] = [this.slot(--this.size), this.slot(index)];
    for (let at = 0; at < SLOT.bytes; at += 4) this.machine.setWord(to + at, this.machine.word(from + at));
  }

  /** Runs a builtin in this function's place, on the slots from `start`. Its results are the topmost slots. */
  run(builtin: Builtin, start = 0): number {
    this.moveBase(start);
    const count = builtin(this.state);
    this.moveBase(-start);
    return count;
  }

  private pushReply(reply: Reply, protocol: Protocol): void {
    this.machine.offer(packReply(reply, protocol));
    this.run(this.unpack, this.size);
    if (protocol === 3) turnFalseToNil(this.machine, this.slot(this.size - 1));
  }

  /** Relative, because Lua may move the whole stack whenever it allocates. */
  private moveBase(slots: number): void {
    const { machine, state } = this;
    const base = this.slot(slots);
    machine.setWord(state + STATE.base, base);
    machine.setWord(machine.word(state + STATE.frame) + FRAME.base, base);
  }

  private slot(index: number): number {
    return this.machine.word(this.state + STATE.base) + index * SLOT.bytes;
  }
}
