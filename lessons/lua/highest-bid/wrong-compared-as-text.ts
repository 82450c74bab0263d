import Redis from 'ioredis';

const redis = new Redis();

const BID = `
  local best = redis.call('HGET', KEYS[1], 'amount')
  if best and ARGV[2] <= best then return 0 end
  redis.call('HSET', KEYS[1], 'user', ARGV[1], 'amount', ARGV[2])
  return 1
`;

export async function bid(auctionId: string, userId: string, amount: number): Promise<boolean> {
  return (await redis.eval(BID, 1, `auction:${auctionId}`, userId, amount)) === 1;
}
