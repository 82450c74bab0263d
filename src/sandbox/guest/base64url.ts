import { Buffer } from 'buffer';

/** The `buffer` package lacks this encoding, though its base64 reads both alphabets. */
export function addBase64Url(): void {
  const { from } = Buffer;
  const { toString: decode } = Buffer.prototype;
  Buffer.from = ((value: string, encoding: BufferEncoding, length: number) =>
    Reflect.apply(from, Buffer, [value, encoding === 'base64url' ? 'base64' : encoding, length])) as typeof from;
  Buffer.prototype.toString = function (this: Buffer, encoding?: BufferEncoding, start?: number, end?: number): string {
    if (encoding !== 'base64url') return decode.call(this, encoding, start, end);
    return decode.call(this, 'base64', start, end).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  };
}
