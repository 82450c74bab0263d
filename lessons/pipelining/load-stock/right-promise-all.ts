import Redis from 'ioredis';

const redis = new Redis();

export async function getStock(productIds: string[]): Promise<number[]> {
  const values = await Promise.all(productIds.map((id) => redis.hget(`product:${id}`, 'stock')));
  return values.map(Number);
}
