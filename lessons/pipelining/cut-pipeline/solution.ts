import Redis from 'ioredis';

const redis = new Redis();

export async function transfer(from: string, to: string, amount: number): Promise<void> {
  const replies = await redis.multi().decrby(`points:${from}`, amount).incrby(`points:${to}`, amount).exec();
  for (const [error] of replies ?? []) if (error) throw error;
}
