import Redis from 'ioredis';

const redis = new Redis();

export async function getStock(productIds: string[]): Promise<number[]> {
  const pipeline = redis.pipeline();
  for (const id of productIds) pipeline.hget(`product:${id}`, 'stock');
  return ((await pipeline.exec()) ?? []).map(([, value]) => Number(value ?? 0));
}
