// The `buffer` package lacks base64url, and converts UTF-8 a byte at a time, which is slow in an interpreter.
// Every command and reply is converted, so ASCII is left to QuickJS's built-in functions.
import { Buffer } from 'buffer';

const BEYOND_ASCII = /[\u0080-\uffff]/;
/** QuickJS limits the arguments of a call. */
const MAX_ARGUMENTS = 60_000;

const { byteLength, from } = Buffer;
const { toString: decode } = Buffer.prototype;

function asciiOf(bytes: Buffer): string | undefined {
  if (bytes.length > MAX_ARGUMENTS) return undefined;
  const text: string = Reflect.apply(String.fromCharCode, null, bytes);
  return BEYOND_ASCII.test(text) ? undefined : text;
}

export function improveBuffer(): void {
  Buffer.byteLength = (value, encoding) =>
    typeof value === 'string' && encoding === undefined && !BEYOND_ASCII.test(value)
      ? value.length
      : byteLength(value, encoding ?? 'utf8');
  // Its base64 reads both alphabets.
  Buffer.from = ((value: string, encoding: BufferEncoding, length: number) =>
    Reflect.apply(from, Buffer, [value, encoding === 'base64url' ? 'base64' : encoding, length])) as typeof from;
  Buffer.prototype.toString = function (
    this: Buffer,
    encoding: BufferEncoding = 'utf8',
    start?: number,
    end?: number,
  ): string {
    if (encoding === 'base64url')
      return decode.call(this, 'base64', start, end).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
    const whole = encoding === 'utf8' && start === undefined && end === undefined;
    return (whole ? asciiOf(this) : undefined) ?? decode.call(this, encoding, start, end);
  };
}
