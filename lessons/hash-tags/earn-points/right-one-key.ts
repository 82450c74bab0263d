import Redis from 'ioredis';

const redis = new Redis.Cluster([7001, 7002, 7003].map((port) => ({ host: '127.0.0.1', port })));

export async function earn(userId: string, amount: number): Promise<void> {
  await redis.rpush(`history:${userId}`, amount);
}

export async function statement(userId: string): Promise<{ balance: number; history: number[] }> {
  const history = (await redis.lrange(`history:${userId}`, 0, -1)).map(Number);
  return { balance: history.reduce((sum, amount) => sum + amount, 0), history };
}
