import Redis from 'ioredis';

const redis = new Redis();

export async function countAttempt(user: string): Promise<number> {
  return Number(await redis.get(`attempts:${user}`));
}
