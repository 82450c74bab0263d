import Redis from 'ioredis';

const redis = new Redis.Cluster([7001, 7002, 7003].map((port) => ({ host: '127.0.0.1', port })));

const EARN = "redis.call('RPUSH', KEYS[2], ARGV[1]) return redis.call('INCRBY', KEYS[1], ARGV[1])";
const READ = "return { redis.call('GET', KEYS[1]) or '0', redis.call('LRANGE', KEYS[2], 0, -1) }";

const keysOf = (userId: string): string[] => [`user:${userId}`, `{user:${userId}}:history`];

export async function earn(userId: string, amount: number): Promise<void> {
  await redis.eval(EARN, 2, ...keysOf(userId), amount);
}

export async function statement(userId: string): Promise<{ balance: number; history: number[] }> {
  const [balance, history] = (await redis.eval(READ, 2, ...keysOf(userId))) as [string, string[]];
  return { balance: Number(balance), history: history.map(Number) };
}
