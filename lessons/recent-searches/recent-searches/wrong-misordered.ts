import Redis from 'ioredis';

const redis = new Redis();

export async function record(userId: string, term: string): Promise<void> {
  const key = `searches:${userId}`;
  await redis
    .multi()
    .zadd(key, Math.floor(Date.now() / 1000), term)
    .zremrangebyrank(key, 0, -6)
    .exec();
}

export async function recent(userId: string): Promise<string[]> {
  return redis.zrevrange(`searches:${userId}`, 0, 4);
}
