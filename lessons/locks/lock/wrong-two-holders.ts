import { randomUUID } from 'node:crypto';
import Redis from 'ioredis';

const redis = new Redis();

const RELEASE = `
  if redis.call('GET', KEYS[1]) == ARGV[1] then return redis.call('DEL', KEYS[1]) end
  return 0
`;

export async function acquire(name: string, ttlMs: number): Promise<string | null> {
  if (await redis.exists(`lock:${name}`)) return null;
  const token = randomUUID();
  await redis.set(`lock:${name}`, token, 'PX', ttlMs);
  return token;
}

export async function release(name: string, token: string): Promise<boolean> {
  return (await redis.eval(RELEASE, 1, `lock:${name}`, token)) === 1;
}
