import Redis from 'ioredis';

const redis = new Redis();

export async function bid(auctionId: string, userId: string, amount: number): Promise<boolean> {
  const key = `auction:${auctionId}`;
  const best = await redis.hget(key, 'amount');
  if (best !== null && amount <= Number(best)) return false;
  await redis.hset(key, 'user', userId, 'amount', amount);
  return true;
}
