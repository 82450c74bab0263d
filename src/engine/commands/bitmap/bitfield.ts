import type { Bytes } from '../../../resp/bytes.ts';
import type { Reply } from '../../../resp/reply.ts';
import type { Call } from '../../call.ts';
import { err, syntaxError } from '../../errors.ts';
import { int64Argument, parseInt64, toInt64 } from '../../syntax/integers.ts';
import type { Options } from '../../syntax/options.ts';
import type { ByteBuffer } from '../../values/byte-buffer.ts';
import { byteOf, lengthOf, type StringValue } from '../../values/strings.ts';
import { editable, findString } from '../string/access.ts';
import { flipBit, offsetArgument } from './bits.ts';

interface Field {
  readonly signed: boolean;
  readonly width: number;
  readonly offset: number;
}

interface Step {
  readonly verb: string;
  readonly field: Field;
  readonly operand: bigint;
  readonly overflow: string;
}

const ARGUMENT_COUNTS = new Map([
  ['get', 2],
  ['set', 3],
  ['incrby', 3],
  ['overflow', 1],
]);
const OVERFLOW_MODES = ['wrap', 'sat', 'fail'];

function fieldArguments(call: Call, type: Bytes, position: Bytes): Field {
  const signed = type[0] === 'i';
  const width = signed || type[0] === 'u' ? Number(parseInt64(type.slice(1)) ?? 0) : 0;
  if (width < 1 || width > (signed ? 64 : 63)) {
    throw err('Invalid bitfield type. Use something like i16 u8. Note that u64 is not supported but i64 is.');
  }
  const offset = position[0] === '#' ? offsetArgument(call, position.slice(1), width) : offsetArgument(call, position);
  return { signed, width, offset };
}

function parseSteps(call: Call, options: Options): Step[] {
  const steps: Step[] = [];
  let overflow = 'wrap';
  while (options.remaining > 0) {
    const verb = options.keyword();
    if (options.remaining < (ARGUMENT_COUNTS.get(verb) ?? Number.POSITIVE_INFINITY)) throw syntaxError();
    if (verb === 'overflow') {
      overflow = options.keyword();
      if (!OVERFLOW_MODES.includes(overflow)) throw err('Invalid OVERFLOW type specified');
    } else {
      const field = fieldArguments(call, options.value(), options.value());
      steps.push({ verb, field, overflow, operand: verb === 'get' ? 0n : BigInt(int64Argument(options.value())) });
    }
  }
  return steps;
}

const endByteOf = ({ offset, width }: Field): number => Math.ceil((offset + width) / 8);

function wrapped({ signed, width }: Field, integer: bigint): bigint {
  return signed ? BigInt.asIntN(width, integer) : BigInt.asUintN(width, integer);
}

function readField(value: StringValue, field: Field): bigint {
  const end = endByteOf(field);
  let bits = 0n;
  for (let at = Math.floor(field.offset / 8); at < end; at++) bits = (bits << 8n) | BigInt(byteOf(value, at));
  return wrapped(field, bits >> BigInt(end * 8 - field.offset - field.width));
}

function flipField(buffer: ByteBuffer, { offset, width }: Field, flips: bigint): void {
  let rest = BigInt.asUintN(width, flips);
  for (let at = offset + width - 1; rest > 0n; at--, rest >>= 1n) if (rest & 1n) flipBit(buffer, at);
}

/** What a write leaves in its field; `undefined` if it overflows under `FAIL`. */
function outcome({ verb, field, operand, overflow }: Step, old: bigint): bigint | undefined {
  // Redis reads a negative value for an unsigned field as a huge positive one.
  const wanted = verb === 'incrby' ? old + operand : field.signed ? operand : BigInt.asUintN(64, operand);
  const fitted = wrapped(field, wanted);
  if (fitted === wanted || overflow === 'wrap') return fitted;
  if (overflow === 'fail') return undefined;
  const ceiling = 1n << BigInt(field.signed ? field.width - 1 : field.width);
  return wanted > 0n ? ceiling - 1n : field.signed ? -ceiling : 0n;
}

function runWriting(call: Call, steps: readonly Step[], size: number): Reply {
  const value = findString(call, call.key, 'write');
  const grows = size > lengthOf(value ?? '');
  let changes = 0;
  const buffer = editable(call, call.key, value, size);
  const replies = steps.map((step) => {
    const old = readField(buffer, step.field);
    const next = step.verb === 'get' ? old : outcome(step, old);
    if (next === undefined) return null;
    flipField(buffer, step.field, old ^ next);
    if (next !== old || (grows && step.verb !== 'get')) changes++;
    return toInt64(step.verb === 'set' ? old : next);
  });
  if (changes > 0) call.db.changed(call.key, 'setbit', changes);
  // Redis makes room before it finds that every write overflows, and tells nobody.
  else if (grows) call.db.changedQuietly(call.key, undefined, 0);
  return replies;
}

export function bitfield(call: Call): Reply {
  const steps = parseSteps(call, call.options(2));
  call.work += steps.length;
  const size = steps.reduce((end, { verb, field }) => (verb === 'get' ? end : Math.max(end, endByteOf(field))), 0);
  if (size === 0) {
    const value = findString(call, call.key, 'read') ?? '';
    return steps.map(({ field }) => toInt64(readField(value, field)));
  }
  if (call.command.name === 'bitfield_ro') throw err('BITFIELD_RO only supports the GET subcommand');
  return runWriting(call, steps, size);
}
