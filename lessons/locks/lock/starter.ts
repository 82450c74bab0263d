import Redis from 'ioredis';

const redis = new Redis();

export async function acquire(name: string, ttlMs: number): Promise<string | null> {
  if (await redis.exists(`lock:${name}`)) return null;
  await redis.set(`lock:${name}`, 'locked');
  return 'locked';
}

export async function release(name: string, token: string): Promise<boolean> {
  return (await redis.del(`lock:${name}`)) === 1;
}
