// ioredis reads some of these as it loads, so this module must be imported first.
import { Buffer } from 'buffer';
import { AbortController, AbortSignal } from './abort.ts';
import { improveBuffer } from './buffer.ts';
import { console } from './console.ts';
import { simulatedDate } from './date.ts';
import { state } from './host.ts';
import { randomUUID } from './node/crypto.ts';
import { random } from './random.ts';
import { queueMicrotask, timers } from './timers.ts';
import { URL } from './url.ts';

class TextEncoder {
  encode(text = ''): Uint8Array {
    return Uint8Array.from(Buffer.from(text));
  }
}

class TextDecoder {
  decode(bytes: Uint8Array): string {
    return Buffer.from(bytes).toString();
  }
}

/** For plain data, without cycles. */
function structuredClone(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(structuredClone);
  if (value instanceof Date) return new Date(value.getTime());
  if (value instanceof Set) return new Set([...value].map(structuredClone));
  if (value instanceof Map) return new Map(structuredClone([...value]) as [unknown, unknown][]);
  return Object.fromEntries(structuredClone(Object.entries(value)) as [string, unknown][]);
}

improveBuffer();
Object.assign(Math, { random });
Object.assign(Error, { captureStackTrace: () => {} });
Object.assign(globalThis, timers, {
  AbortController,
  AbortSignal,
  Buffer,
  Date: simulatedDate(),
  TextDecoder,
  TextEncoder,
  URL,
  __dirname: '/ioredis',
  console,
  crypto: { randomUUID },
  global: globalThis,
  performance: { now: () => state.unixMs - state.startedMs },
  process: { env: {}, version: 'v20.0.0', pid: 1, nextTick: queueMicrotask, on: () => {} },
  queueMicrotask,
  structuredClone,
});
