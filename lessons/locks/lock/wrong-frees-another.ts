import { randomUUID } from 'node:crypto';
import Redis from 'ioredis';

const redis = new Redis();

export async function acquire(name: string, ttlMs: number): Promise<string | null> {
  const token = randomUUID();
  const granted = await redis.set(`lock:${name}`, token, 'PX', ttlMs, 'NX');
  return granted ? token : null;
}

export async function release(name: string, token: string): Promise<boolean> {
  return (await redis.del(`lock:${name}`)) === 1;
}
