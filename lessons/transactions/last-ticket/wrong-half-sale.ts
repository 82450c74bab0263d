import Redis from 'ioredis';

const redis = new Redis();

export async function buy(userId: string): Promise<boolean> {
  if ((await redis.decr('tickets')) < 0) {
    await redis.incr('tickets');
    return false;
  }
  await redis.rpush('buyers', userId);
  return true;
}
