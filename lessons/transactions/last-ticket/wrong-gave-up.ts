import Redis from 'ioredis';

const redis = new Redis();

export async function buy(userId: string): Promise<boolean> {
  await redis.watch('tickets');
  if (Number(await redis.get('tickets')) <= 0) return false;
  return (await redis.multi().decr('tickets').rpush('buyers', userId).exec()) !== null;
}
