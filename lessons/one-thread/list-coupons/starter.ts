import Redis from 'ioredis';

const redis = new Redis();

export async function listCoupons(): Promise<string[]> {
  return redis.keys('coupon:*');
}
