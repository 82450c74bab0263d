import Redis from 'ioredis';

const redis = new Redis();

const BID = `
  if ARGV[2] - (redis.call('HGET', KEYS[1], 'amount') or 0) <= 0 then return false end
  return redis.call('HMSET', KEYS[1], 'amount', ARGV[2], 'user', ARGV[1])
`;
let sha: string | undefined;

export async function bid(auctionId: string, userId: string, amount: number): Promise<boolean> {
  sha ??= String(await redis.script('LOAD', BID));
  return (await redis.evalsha(sha, 1, `auction:${auctionId}`, userId, amount)) === 'OK';
}
