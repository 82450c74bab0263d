import Redis from 'ioredis';

const redis = new Redis.Cluster([7001, 7002, 7003].map((port) => ({ host: '127.0.0.1', port })));

export async function earn(userId: string, amount: number): Promise<void> {
  await redis.incrby(`points:${userId}`, amount);
  await redis.rpush(`history:${userId}`, amount);
}

export async function statement(userId: string): Promise<{ balance: number; history: number[] }> {
  const balance = await redis.get(`points:${userId}`);
  const history = await redis.lrange(`history:${userId}`, 0, -1);
  return { balance: Number(balance), history: history.map(Number) };
}
