/** Binary data as a string with one character, 0 to 255, per byte. Such strings compare, sort and slice as bytes do. */
export type Bytes = string;

// Few enough arguments for one `fromCharCode` call on any JavaScript engine.
const CHUNK = 8192;

export function bytesFromArray(array: Uint8Array): Bytes {
  const chunks: string[] = [];
  for (let at = 0; at < array.length; at += CHUNK) {
    chunks.push(String.fromCharCode.apply(null, array.subarray(at, at + CHUNK) as unknown as number[]));
  }
  return chunks.join('');
}

export function bytesToArray(bytes: Bytes): Uint8Array {
  const array = new Uint8Array(bytes.length);
  for (let at = 0; at < bytes.length; at++) array[at] = bytes.charCodeAt(at);
  return array;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export function bytesFromText(text: string): Bytes {
  return bytesFromArray(encoder.encode(text));
}

/** Reads UTF-8. A byte that is not valid there becomes U+FFFD. */
export function bytesToText(bytes: Bytes): string {
  return decoder.decode(bytesToArray(bytes));
}
