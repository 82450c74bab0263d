import type { Bytes } from '../../resp/bytes.ts';
import { NODE, SLOT, STRING, TABLE, TYPE } from './layout.ts';
import type { Machine } from './machine.ts';

const TICKS_PER_SLOT = 8;

/** `undefined` is nil. */
export type LuaValue = undefined | boolean | number | Bytes | LuaObject;

/** Something in Lua's heap. Unless Lua can reach it or it is kept, it is good only until Lua next allocates. */
export class LuaObject {
  readonly type: number;
  readonly address: number;

  constructor(type: number, address: number) {
    this.type = type;
    this.address = address;
  }
}

export const isFunction = (value: LuaValue): value is LuaObject =>
  value instanceof LuaObject && value.type === TYPE.function;

/** Access is raw: no metamethod runs. */
export class LuaTable extends LuaObject {
  private readonly machine: Machine;

  constructor(machine: Machine, address: number) {
    super(TYPE.table, address);
    this.machine = machine;
  }

  get readOnly(): boolean {
    return this.machine.word(this.address + TABLE.readOnly) !== 0;
  }

  set readOnly(readOnly: boolean) {
    this.machine.setWord(this.address + TABLE.readOnly, Number(readOnly));
  }

  /** Everything outside the array part, which takes in all string keys. */
  fields(): Map<LuaValue, LuaValue> {
    const { machine } = this;
    const fields = new Map<LuaValue, LuaValue>();
    for (const node of nodesOf(machine, this.address)) {
      const value = readValue(machine, node);
      if (value !== undefined) fields.set(readValue(machine, node + NODE.key), value);
    }
    return fields;
  }

  /** The values from index 1 up to the first nil. */
  list(fields = this.fields()): LuaValue[] {
    const list = this.arrayPart();
    const gap = list.indexOf(undefined);
    if (gap >= 0) return list.slice(0, gap);
    while (fields.has(list.length + 1)) list.push(fields.get(list.length + 1));
    return list;
  }

  /** In the order of `pairs`. */
  entries(): [LuaValue, LuaValue][] {
    const indexed = this.arrayPart().map((value, at): [LuaValue, LuaValue] => [at + 1, value]);
    return [...indexed.filter(([, value]) => value !== undefined), ...this.fields()];
  }

  private arrayPart(): LuaValue[] {
    return arraySlotsOf(this.machine, this.address).map((slot) => readValue(this.machine, slot));
  }
}

function addresses(machine: Machine, first: number, count: number, bytes: number): number[] {
  machine.burn(count * TICKS_PER_SLOT);
  const found = new Array<number>(count);
  for (let at = 0; at < count; at++) found[at] = first + at * bytes;
  return found;
}

function arraySlotsOf(machine: Machine, table: number): number[] {
  return addresses(machine, machine.word(table + TABLE.array), machine.word(table + TABLE.arraySize), SLOT.bytes);
}

/** A node begins with the slot of its value. */
function nodesOf(machine: Machine, table: number): number[] {
  const count = 1 << machine.view.getUint8(table + TABLE.log2Nodes);
  return addresses(machine, machine.word(table + TABLE.nodes), count, NODE.bytes);
}

/** In a slot, and all through a table there, which must not hold itself. */
export function turnFalseToNil(machine: Machine, slot: number): void {
  const [type, content] = [machine.word(slot + SLOT.type), machine.word(slot)];
  if (type === TYPE.boolean && content === 0) writeValue(machine, slot, undefined);
  if (type !== TYPE.table) return;
  for (const inner of arraySlotsOf(machine, content).concat(nodesOf(machine, content))) turnFalseToNil(machine, inner);
}

export function readString(machine: Machine, address: number): Bytes {
  return machine.read(address + STRING.data, machine.word(address + STRING.length));
}

export function readValue(machine: Machine, slot: number): LuaValue {
  const type = machine.word(slot + SLOT.type);
  switch (type) {
    case TYPE.nil:
      return undefined;
    case TYPE.boolean:
      return machine.word(slot) !== 0;
    case TYPE.number:
      return machine.view.getFloat64(slot, true);
    case TYPE.string:
      return readString(machine, machine.word(slot));
    case TYPE.table:
      return new LuaTable(machine, machine.word(slot));
    default:
      return new LuaObject(type, machine.word(slot));
  }
}

/** Any value but a string, which only Lua can make. */
export function writeValue(machine: Machine, slot: number, value: Exclude<LuaValue, Bytes>): void {
  let type = TYPE.nil;
  if (typeof value === 'number') {
    type = TYPE.number;
    machine.view.setFloat64(slot, value, true);
  } else if (value !== undefined) {
    type = typeof value === 'boolean' ? TYPE.boolean : value.type;
    machine.setWord(slot, typeof value === 'boolean' ? Number(value) : value.address);
  }
  machine.setWord(slot + SLOT.type, type);
}
