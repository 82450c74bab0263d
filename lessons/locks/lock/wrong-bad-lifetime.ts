import { randomUUID } from 'node:crypto';
import Redis from 'ioredis';

const redis = new Redis();

const RELEASE = `
  if redis.call('GET', KEYS[1]) == ARGV[1] then return redis.call('DEL', KEYS[1]) end
  return 0
`;

export async function acquire(name: string, ttlMs: number): Promise<string | null> {
  const token = randomUUID();
  const granted = await redis.set(`lock:${name}`, token, 'EX', Math.ceil(ttlMs / 1000), 'NX');
  return granted ? token : null;
}

export async function release(name: string, token: string): Promise<boolean> {
  return (await redis.eval(RELEASE, 1, `lock:${name}`, token)) === 1;
}
