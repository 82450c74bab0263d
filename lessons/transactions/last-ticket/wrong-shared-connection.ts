import Redis from 'ioredis';

const redis = new Redis();

export async function buy(userId: string): Promise<boolean> {
  while (true) {
    await redis.watch('tickets');
    if (Number(await redis.get('tickets')) <= 0) return false;
    if (await redis.multi().decr('tickets').rpush('buyers', userId).exec()) return true;
  }
}
