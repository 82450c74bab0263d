import Redis from 'ioredis';

const redis = new Redis();

export async function showPage(products: number): Promise<string> {
  const stock: number[] = [];
  for (let id = 1; id <= products; id++) stock.push(Number(await redis.hget(`product:${id}`, 'stock')));
  return `${stock.length} products`;
}
