import Redis from 'ioredis';

const redis = new Redis();

const ALLOW = `
  local now = tonumber(ARGV[1])
  redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now - 60000)
  if redis.call('ZCARD', KEYS[1]) >= 10 then return 0 end
  redis.call('ZADD', KEYS[1], now, ARGV[2])
  redis.call('PEXPIRE', KEYS[1], 60000)
  return 1
`;

export async function allow(userId: string): Promise<boolean> {
  return (await redis.eval(ALLOW, 1, `rate:${userId}`, Date.now(), Date.now())) === 1;
}
