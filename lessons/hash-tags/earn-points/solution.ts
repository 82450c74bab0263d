import Redis, { type ChainableCommander } from 'ioredis';

const redis = new Redis.Cluster([7001, 7002, 7003].map((port) => ({ host: '127.0.0.1', port })));

const pointsKey = (userId: string): string => `points:{${userId}}`;
const historyKey = (userId: string): string => `history:{${userId}}`;

export async function earn(userId: string, amount: number): Promise<void> {
  await run(redis.multi().incrby(pointsKey(userId), amount).rpush(historyKey(userId), amount));
}

export async function statement(userId: string): Promise<{ balance: number; history: number[] }> {
  const [balance, history] = await run(redis.multi().get(pointsKey(userId)).lrange(historyKey(userId), 0, -1));
  return { balance: Number(balance), history: (history as string[]).map(Number) };
}

// Runs a transaction and gives its replies, or throws the first error among them.
async function run(transaction: ChainableCommander): Promise<unknown[]> {
  const replies = (await transaction.exec()) ?? [];
  for (const [error] of replies) if (error) throw error;
  return replies.map(([, reply]) => reply);
}
