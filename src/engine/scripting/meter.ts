/**
 * Rewrites a WebAssembly binary so that it burns fuel: ticks for each call, turn of a loop and few bytes copied.
 * Lua's own instruction hook cannot see into its C library, where one pattern match can take years; this sees all work,
 * and counts it the same on every machine.
 */

const SECTION = { memory: 5, global: 6, export: 7, code: 10 };
const OP = {
  loop: 0x03,
  if: 0x04,
  end: 0x0b,
  branchTable: 0x0e,
  call: 0x10,
  globalGet: 0x23,
  globalSet: 0x24,
  i32: 0x41,
  f32: 0x43,
  f64: 0x44,
  lessThan: 0x48,
  subtract: 0x6b,
  shiftRight: 0x76,
  extended: 0xfc,
};
const EXTENDED = { memoryCopy: 10, memoryFill: 11 };
const HEADER_BYTES = 8;
const NO_RESULT = 0x40;
const GLOBAL_EXPORT = 3;
const HAS_MAXIMUM = 1;
const MUTABLE_I32_GLOBAL = [0x7f, 1, OP.i32, 0, OP.end];
const LOG2_BYTES_PER_TICK = 4;
const TICKS_PER_CALL = 2;

export const FUEL_EXPORT = 'fuel';

export interface MeterOptions {
  /** The index of an imported function, with no arguments or result, to call whenever the fuel is below zero. */
  readonly onEmpty: number;
  /** These replace the memory's limits. */
  readonly minPages: number;
  readonly maxPages: number;
}

class Reader {
  readonly bytes: Uint8Array;
  at = 0;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  get done(): boolean {
    return this.at >= this.bytes.length;
  }

  byte(): number {
    return this.bytes[this.at++]!;
  }

  /** An unsigned LEB128 number. It steps over a signed one just as well. */
  number(): number {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.byte();
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
  }

  /** A length, then that many bytes. */
  sized(): Reader {
    const length = this.number();
    this.at += length;
    return new Reader(this.bytes.subarray(this.at - length, this.at));
  }

  rest(): number[] {
    return Array.from(this.bytes.subarray(this.at));
  }
}

const leb = (value: number): number[] => (value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...leb(value >>> 7)]);
const sized = (bytes: number[]): number[] => leb(bytes.length).concat(bytes);

/** The module must import no globals. It gains an exported one, `FUEL_EXPORT`. */
export function addMeter(binary: Uint8Array, { onEmpty, minPages, maxPages }: MeterOptions): Uint8Array {
  const reader = new Reader(binary.subarray(HEADER_BYTES));
  let output = Array.from(binary.subarray(0, HEADER_BYTES));
  let fuel = 0;
  while (!reader.done) {
    const id = reader.byte();
    const section = reader.sized();
    let content: number[];
    if (id === SECTION.memory) {
      content = [section.number(), HAS_MAXIMUM, ...leb(minPages), ...leb(maxPages)];
    } else if (id === SECTION.global) {
      fuel = section.number();
      content = leb(fuel + 2).concat(section.rest(), MUTABLE_I32_GLOBAL, MUTABLE_I32_GLOBAL);
    } else if (id === SECTION.export) {
      const name = sized(Array.from(FUEL_EXPORT, (letter) => letter.charCodeAt(0)));
      content = leb(section.number() + 1).concat(section.rest(), name, GLOBAL_EXPORT, leb(fuel));
    } else if (id === SECTION.code) {
      const count = section.number();
      const charges = chargesFor(leb(fuel), leb(fuel + 1), leb(onEmpty));
      content = leb(count).concat(...Array.from({ length: count }, () => sized(meterBody(section.sized(), charges))));
    } else content = section.rest();
    output = output.concat(id, sized(content));
  }
  return Uint8Array.from(output);
}

interface Charges {
  readonly perCall: number[];
  readonly perTurn: number[];
  /** Goes before an instruction whose last operand is a number of bytes. */
  readonly perCopy: number[];
}

function chargesFor(fuel: number[], scratch: number[], onEmpty: number[]): Charges {
  const burn = (ticks: number[]): number[] => [OP.globalGet, ...fuel, ...ticks, OP.subtract, OP.globalSet, ...fuel];
  const check = [OP.globalGet, ...fuel, OP.i32, 0, OP.lessThan, OP.if, NO_RESULT, OP.call, ...onEmpty, OP.end];
  const length = [OP.globalGet, ...scratch];
  return {
    perCall: burn([OP.i32, TICKS_PER_CALL]),
    perTurn: [...burn([OP.i32, 1]), ...check],
    perCopy: [OP.globalSet, ...scratch, ...length, ...burn([...length, OP.i32, LOG2_BYTES_PER_TICK, OP.shiftRight])],
  };
}

function meterBody(body: Reader, { perCall, perTurn, perCopy }: Charges): number[] {
  // Each group of locals is a count and a type.
  for (let left = body.number() * 2; left > 0; left--) body.number();
  const output = Array.from(body.bytes.subarray(0, body.at)).concat(perCall);
  while (!body.done) {
    const start = body.at;
    const op = body.byte();
    if (op === OP.extended && copiesMemory(body.bytes[body.at]!)) output.push(...perCopy);
    skipOperands(body, op);
    for (let at = start; at < body.at; at++) output.push(body.bytes[at]!);
    if (op === OP.loop) output.push(...perTurn);
  }
  return output;
}

const copiesMemory = (op: number): boolean => op === EXTENDED.memoryCopy || op === EXTENDED.memoryFill;

function skipOperands(body: Reader, op: number): void {
  if (op === OP.f32) body.at += 4;
  else if (op === OP.f64) body.at += 8;
  else for (let left = countOperands(body, op); left > 0; left--) body.number();
}

/** Knows the instructions that a C compiler emits by default. A miscount would not pass validation. */
function countOperands(body: Reader, op: number): number {
  if (op === OP.branchTable) return body.number() + 1;
  if (op === OP.extended) {
    const extended = body.number();
    return extended === EXTENDED.memoryCopy ? 2 : Number(extended === EXTENDED.memoryFill);
  }
  const isIndirectCallOrAccess = op === 0x11 || (op >= 0x28 && op <= 0x3e);
  if (isIndirectCallOrAccess) return 2;
  const isBlockOrJump = (op >= 0x02 && op <= 0x04) || op === 0x0c || op === 0x0d || op === OP.call;
  const isVariableOrConstant = (op >= 0x20 && op <= 0x24) || (op >= 0x3f && op <= 0x42);
  return isBlockOrJump || isVariableOrConstant ? 1 : 0;
}
