import Redis from 'ioredis';

const redis = new Redis();

export async function bid(auctionId: string, userId: string, amount: number): Promise<boolean> {
  const key = `auction:${auctionId}`;
  while (true) {
    await redis.watch(key);
    if (amount <= Number(await redis.hget(key, 'amount'))) return false;
    if (await redis.multi().hset(key, 'user', userId, 'amount', amount).exec()) return true;
  }
}
