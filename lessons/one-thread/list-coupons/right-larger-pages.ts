import Redis from 'ioredis';

const redis = new Redis();

export async function listCoupons(): Promise<string[]> {
  const names = await namesFrom('0');
  return names.filter((name, index) => names.indexOf(name) === index);
}

async function namesFrom(cursor: string): Promise<string[]> {
  const [next, keys] = await redis.scan(cursor, 'MATCH', 'coupon:*', 'COUNT', 4000);
  return next === '0' ? keys : [...keys, ...(await namesFrom(next))];
}
