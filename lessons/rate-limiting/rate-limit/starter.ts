import Redis from 'ioredis';

const redis = new Redis();

export async function allow(userId: string): Promise<boolean> {
  const key = `rate:${userId}:${Math.floor(Date.now() / 60_000)}`;
  const count = await redis.incr(key);
  await redis.expire(key, 60);
  return count <= 10;
}
