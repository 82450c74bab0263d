import { randomUUID } from 'node:crypto';
import Redis from 'ioredis';

const redis = new Redis();

export async function allow(userId: string): Promise<boolean> {
  const key = `rate:${userId}`;
  const now = Date.now();
  await redis.zremrangebyscore(key, '-inf', now - 60_000);
  if ((await redis.zcard(key)) >= 10) return false;
  await redis.multi().zadd(key, now, randomUUID()).expire(key, 60).exec();
  return true;
}
