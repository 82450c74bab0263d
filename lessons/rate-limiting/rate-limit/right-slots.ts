import Redis from 'ioredis';

const redis = new Redis();

export async function allow(userId: string): Promise<boolean> {
  // Ten slots, each taken for a minute.
  for (let slot = 0; slot < 10; slot++) {
    if (await redis.set(`rate:${slot}:${userId}`, 1, 'PX', 60_000, 'NX')) return true;
  }
  return false;
}
