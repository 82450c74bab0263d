import Redis from 'ioredis';

const redis = new Redis();

export async function countAttempt(user: string): Promise<number> {
  return (await redis.incr(`attempts:${user}`)) - 1;
}
