import Redis from 'ioredis';

const redis = new Redis();

export async function allow(userId: string): Promise<boolean> {
  const key = `rate:${userId}`;
  const replies = await redis.multi().incr(key).expire(key, 60, 'NX').exec();
  return Number(replies?.[0][1]) <= 10;
}
