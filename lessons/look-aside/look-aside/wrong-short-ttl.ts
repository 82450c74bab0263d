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
  const cached = await redis.get(key);
  if (cached !== null) return JSON.parse(cached);

  const [product = null] = await db.query<Product>('SELECT id, name, price FROM products WHERE id = ?', [id]);
  if (product !== null) await redis.set(key, JSON.stringify(product), 'EX', 5);
  return product;
}
