import Redis from 'ioredis';

const redis = new Redis();

export async function getStock(productIds: string[]): Promise<number[]> {
  const pipeline = redis.pipeline();
  for (const id of productIds) pipeline.hget(`product:${id}`, 'stock');
  const replies = (await pipeline.exec()) ?? [];

  const stock: number[] = [];
  for (const [error, value] of replies) {
    if (error) throw error;
    stock.push(Number(value));
  }
  return stock;
}
