import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import Redis from 'ioredis';

const redis = new Redis();

const RELEASE = `
  if redis.call('GET', KEYS[1]) == ARGV[1] then return redis.call('DEL', KEYS[1]) end
  return 0
`;

export async function acquire(name: string, ttlMs: number): Promise<string | null> {
  const token = randomUUID();
  for (let attempt = 0; attempt < 3; attempt++) {
    if (await redis.set(`lock:${name}`, token, 'PX', ttlMs, 'NX')) return token;
    await sleep(100);
  }
  return null;
}

export async function release(name: string, token: string): Promise<boolean> {
  return (await redis.eval(RELEASE, 1, `lock:${name}`, token)) === 1;
}
