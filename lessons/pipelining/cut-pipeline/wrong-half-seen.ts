import Redis from 'ioredis';

const redis = new Redis();

export async function transfer(from: string, to: string, amount: number): Promise<void> {
  await Promise.all([redis.decrby(`points:${from}`, amount), redis.incrby(`points:${to}`, amount)]);
}
