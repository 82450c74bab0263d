import Redis from 'ioredis';

const redis = new Redis();

export async function listCoupons(): Promise<string[]> {
  const [, keys] = await redis.scan('0', 'MATCH', 'coupon:*', 'COUNT', 1_000_000);
  return keys;
}
