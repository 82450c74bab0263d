import Redis from 'ioredis';
import { db } from './db';

const redis = new Redis();

export async function getProduct(id: number): Promise<object | null> {
  const key = `product:${id}`;
  const cached = await redis.get(key);
  if (cached !== null) return JSON.parse(cached);

  const [product = null] = await db.query('SELECT id, name, price FROM products WHERE id = ?', [id]);
  if (product !== null) await redis.set(key, JSON.stringify(product), 'EX', 300);
  return product;
}
