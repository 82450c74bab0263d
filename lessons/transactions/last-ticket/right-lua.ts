import Redis from 'ioredis';

const redis = new Redis();

const BUY = `
  if tonumber(redis.call('GET', KEYS[1])) <= 0 then return 0 end
  redis.call('DECR', KEYS[1])
  redis.call('LPUSH', KEYS[2], ARGV[1])
  return 1
`;

export async function buy(userId: string): Promise<boolean> {
  return (await redis.eval(BUY, 2, 'tickets', 'buyers', userId)) === 1;
}
