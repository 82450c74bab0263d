import Redis from 'ioredis';

const redis = new Redis();

export async function record(userId: string, term: string): Promise<void> {
  const key = `searches:${userId}`;
  // The score is the time, so searching again moves a term. Ranks 0 to -6 are all but the newest five.
  await redis.multi().zadd(key, Date.now(), term).zremrangebyrank(key, 0, -6).exec();
}

export async function recent(userId: string): Promise<string[]> {
  return redis.zrevrange(`searches:${userId}`, 0, 4);
}
