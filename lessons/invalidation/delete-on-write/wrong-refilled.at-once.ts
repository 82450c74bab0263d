import Redis from 'ioredis';
import { db } from './db';

const redis = new Redis();

export async function getPrice(id: number): Promise<number> {
  const cached = await redis.get(`price:${id}`);
  if (cached !== null) return Number(cached);

  const [{ price }] = await db.query<{ price: number }>('SELECT price FROM products WHERE id = ?', [id]);
  await redis.set(`price:${id}`, price, 'EX', 3600);
  return price;
}

export async function setPrice(id: number, price: number): Promise<void> {
  await Promise.all([db.query('UPDATE products SET price = ? WHERE id = ?', [price, id]), redis.del(`price:${id}`)]);
}
