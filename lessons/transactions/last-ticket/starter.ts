import Redis from 'ioredis';

const redis = new Redis();

export async function buy(userId: string): Promise<boolean> {
  const left = Number(await redis.get('tickets'));
  if (left <= 0) return false;
  await redis.decr('tickets');
  await redis.rpush('buyers', userId);
  return true;
}
