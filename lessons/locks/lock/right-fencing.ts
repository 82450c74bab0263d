import Redis from 'ioredis';

const redis = new Redis();

const ACQUIRE = `
  if redis.call('EXISTS', KEYS[1]) == 1 then return false end
  local token = tostring(redis.call('INCR', KEYS[2]))
  redis.call('SET', KEYS[1], token, 'PX', ARGV[1])
  return token
`;
const RELEASE = `
  if redis.call('GET', KEYS[1]) == ARGV[1] then return redis.call('DEL', KEYS[1]) end
  return 0
`;

export async function acquire(name: string, ttlMs: number): Promise<string | null> {
  return (await redis.eval(ACQUIRE, 2, `lock:${name}`, `fence:${name}`, ttlMs)) as string | null;
}

export async function release(name: string, token: string): Promise<boolean> {
  return (await redis.eval(RELEASE, 1, `lock:${name}`, token)) === 1;
}
