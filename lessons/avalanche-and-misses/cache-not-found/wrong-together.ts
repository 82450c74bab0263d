import Redis from 'ioredis';
import { db } from './db';

const redis = new Redis();
const JITTER_SECONDS = Math.floor(Math.random() * 60);

export async function getProduct(id: number): Promise<object | null> {
  const key = `product:${id}`;
  const cached = await redis.get(key);
  if (cached !== null) return JSON.parse(cached);

  const [product = null] = await db.query('SELECT id, name, price FROM products WHERE id = ?', [id]);
  // "Not found" is stored as the text "null", and briefly, since the product may yet be added.
  const ttlSeconds = product === null ? 20 : 300 + JITTER_SECONDS;
  await redis.set(key, JSON.stringify(product), 'EX', ttlSeconds);
  return product;
}
