import Redis from 'ioredis';

const redis = new Redis();

export async function bid(auctionId: string, userId: string, amount: number): Promise<boolean> {
  const script = `
    if ${amount} <= tonumber(redis.call('HGET', KEYS[1], 'amount') or 0) then return 0 end
    redis.call('HSET', KEYS[1], 'user', '${userId}', 'amount', ${amount})
    return 1
  `;
  return (await redis.eval(script, 1, `auction:${auctionId}`)) === 1;
}
