import { setTimeout as sleep } from 'node:timers/promises';
import Redis from 'ioredis';
import { db } from './db';

interface Product {
  id: number;
  name: string;
  price: number;
}

const redis = new Redis();

export async function getProduct(id: number): Promise<Product | null> {
  const key = `product:${id}`;
  for (;;) {
    // The empty string stands in for the product while someone loads it.
    const cached = await redis.set(key, '', 'PX', 3000, 'NX', 'GET');
    if (cached === null) break;
    if (cached !== '') return JSON.parse(cached);
    await sleep(25);
  }
  const [product = null] = await db.query<Product>('SELECT id, name, price FROM products WHERE id = ?', [id]);
  await redis.set(key, JSON.stringify(product), 'EX', 45);
  return product;
}
