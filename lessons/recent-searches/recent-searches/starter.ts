import Redis from 'ioredis';

const redis = new Redis();

export async function record(userId: string, term: string): Promise<void> {
  const key = `searches:${userId}`;
  await redis.lpush(key, term);
}

export async function recent(userId: string): Promise<string[]> {
  return redis.lrange(`searches:${userId}`, 0, 4);
}
