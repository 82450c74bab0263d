import Redis from 'ioredis';

const redis = new Redis();

export async function listCoupons(): Promise<string[]> {
  // SCAN may return a key more than once.
  const found = new Set<string>();
  let cursor = '0';
  do {
    const [next, keys] = await redis.scan(cursor, 'MATCH', 'coupon:*', 'COUNT', 1000);
    for (const key of keys) found.add(key);
    cursor = next;
  } while (cursor !== '0');
  return [...found];
}
