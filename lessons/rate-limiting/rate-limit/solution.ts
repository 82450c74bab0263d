import { randomUUID } from 'node:crypto';
import Redis from 'ioredis';

const redis = new Redis();

const ALLOW = `
  local time = redis.call('TIME')
  local now = time[1] * 1000 + math.floor(time[2] / 1000)
  redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now - 60000)
  if redis.call('ZCARD', KEYS[1]) >= 10 then return 0 end
  redis.call('ZADD', KEYS[1], now, ARGV[1])
  redis.call('PEXPIRE', KEYS[1], 60000)
  return 1
`;

export async function allow(userId: string): Promise<boolean> {
  // Calls can share a millisecond, so each needs a member of its own.
  return (await redis.eval(ALLOW, 1, `rate:${userId}`, randomUUID())) === 1;
}
