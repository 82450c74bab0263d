import type { Bytes } from '../../resp/bytes.ts';
import type { Call } from '../call.ts';
import type { Int64 } from '../syntax/integers.ts';

/** Gives an existing key its expiry time. A time that has already come deletes the key. */
export function expireKeyAt(call: Call, key: Bytes, atMs: Int64): void {
  const { db } = call;
  if (atMs <= call.server.expiry.nowMs) {
    db.remove(key);
    db.changed(key, 'del');
    call.propagate(['DEL', key]);
  } else {
    db.setExpiry(key, atMs);
    db.changed(key, 'expire');
    call.propagate(['PEXPIREAT', key, String(atMs)]);
  }
}

/** Takes an existing key's expiry away, and tells whether it had one. */
export function persistKey(call: Call, key: Bytes): boolean {
  if (!call.db.clearExpiry(key)) return false;
  call.db.changed(key, 'persist');
  call.propagate(['PERSIST', key]);
  return true;
}
