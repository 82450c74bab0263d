import { randomUUID } from 'node:crypto';
import Redis from 'ioredis';

const redis = new Redis();

const LIMIT = 10;
const MINUTE_MS = 60_000;
const SERVED_MS = 10_000;

/** Ana sends this many requests at once. Gives how many were allowed. */
export async function send(requests: number): Promise<number> {
  const count = await redis.incrby('rate:ana', requests);
  await redis.pexpireat('rate:ana', (Math.floor(Date.now() / MINUTE_MS) + 1) * MINUTE_MS);
  const allowed = Math.max(0, Math.min(requests, LIMIT - (count - requests)));
  if (allowed > 0) await logServed(allowed);
  return allowed;
}

/** Keeps in `served` what got through in the last ten seconds. */
async function logServed(requests: number): Promise<void> {
  const entries = Array.from({ length: requests }, () => [Date.now(), randomUUID().slice(0, 8)]);
  await redis.zremrangebyscore('served', '-inf', Date.now() - SERVED_MS);
  await redis.zadd('served', ...entries.flat());
}
