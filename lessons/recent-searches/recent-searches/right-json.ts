import Redis from 'ioredis';

const redis = new Redis();

export async function record(userId: string, term: string): Promise<void> {
  const key = `searches:${userId}`;
  const others = (await recent(userId)).filter((each) => each !== term);
  await redis.set(key, JSON.stringify([term, ...others].slice(0, 5)));
}

export async function recent(userId: string): Promise<string[]> {
  return JSON.parse((await redis.get(`searches:${userId}`)) ?? '[]');
}
