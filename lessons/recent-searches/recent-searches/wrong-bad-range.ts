import Redis from 'ioredis';

const redis = new Redis();

export async function record(userId: string, term: string): Promise<void> {
  const key = `searches:${userId}`;
  await redis.multi().zadd(key, Date.now(), term).zremrangebyrank(key, 5, -1).exec();
}

export async function recent(userId: string): Promise<string[]> {
  return redis.zrevrange(`searches:${userId}`, 0, 4);
}
