import Redis from 'ioredis';

const redis = new Redis();

export async function listCoupons(): Promise<string[]> {
  const found = new Set<string>();
  let cursor = '0';
  while (true) {
    const [next, keys] = await redis.scan(cursor, 'MATCH', 'coupon:*', 'COUNT', 1000);
    if (keys.length === 0) return [...found];
    for (const key of keys) found.add(key);
    cursor = next;
  }
}
