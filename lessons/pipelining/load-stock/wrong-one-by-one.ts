import Redis from 'ioredis';

const redis = new Redis();

export async function getStock(productIds: string[]): Promise<number[]> {
  const stock: number[] = [];
  for (const id of productIds) {
    const replies = await redis.pipeline().hget(`product:${id}`, 'stock').exec();
    stock.push(Number(replies?.[0][1]));
  }
  return stock;
}
