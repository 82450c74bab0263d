import Redis from 'ioredis';

const redis = new Redis();

export async function countAttempt(user: string): Promise<number> {
  const count = Number(await redis.get(`attempts:${user}`)) + 1;
  await redis.set(`attempts:${user}`, count);
  return count;
}
