import Redis from 'ioredis';

const redis = new Redis();

export async function getStock(productIds: string[]): Promise<number[]> {
  const stock: number[] = [];
  for (const id of productIds) {
    const value = await redis.hget(`product:${id}`, 'stock');
    stock.push(Number(value)); // Number(null) is 0
  }
  return stock;
}
