import { randomUUID } from 'node:crypto';
import Redis from 'ioredis';

const redis = new Redis();

export async function allow(userId: string): Promise<boolean> {
  const key = `rate:${userId}`;
  const now = Date.now();
  const member = randomUUID();
  const replies = await redis
    .multi()
    .zremrangebyscore(key, '-inf', now - 60_000)
    .zadd(key, now, member)
    .zcard(key)
    .expire(key, 60)
    .exec();
  if (Number(replies?.[2][1]) <= 10) return true;
  await redis.zrem(key, member);
  return false;
}
