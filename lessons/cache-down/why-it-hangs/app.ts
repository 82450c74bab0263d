import Redis from 'ioredis';
import { db } from './db';

const redis = new Redis();
// A real service would log these.
redis.on('error', () => {});

async function query(id: number): Promise<object | null> {
  const [product = null] = await db.query('SELECT id, name, price FROM products WHERE id = ?', [id]);
  return product;
}

export async function getProduct(id: number): Promise<object | null> {
  let cached: string | null;
  try {
    cached = await redis.get(`product:${id}`);
  } catch {
    return query(id);
  }
  if (cached !== null) return JSON.parse(cached);

  const product = await query(id);
  await redis.set(`product:${id}`, JSON.stringify(product), 'EX', 60);
  return product;
}
