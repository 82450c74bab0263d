import Redis from 'ioredis';

const redis = new Redis();

export async function transfer(from: string, to: string, amount: number): Promise<void> {
  await redis.multi({ pipeline: false });
  await redis.decrby(`points:${from}`, amount);
  await redis.incrby(`points:${to}`, amount);
  await redis.exec();
}
