import Redis from 'ioredis';

const redis = new Redis(7001);

export async function slotOf(key: string): Promise<number> {
  return redis.cluster('KEYSLOT', key);
}
