import Redis from 'ioredis';
import { db } from './db';

const redis = new Redis({ commandTimeout: 100 });
// A real service would log these.
redis.on('error', () => {});

let skipRedisUntilMs = 0;
let startsMs: number[] = [];

async function cache<T>(command: () => Promise<T>): Promise<T | null> {
  if (Date.now() < skipRedisUntilMs) return null;
  try {
    return await command();
  } catch {
    skipRedisUntilMs = Date.now() + 2000;
    return null;
  }
}

export async function getProduct(id: number): Promise<object | null> {
  const cached = await cache(() => redis.get(`product:${id}`));
  if (cached !== null) return JSON.parse(cached);

  startsMs = startsMs.filter((startMs) => Date.now() - startMs < 200);
  if (startsMs.length >= 3) throw new Error('Busy');
  startsMs.push(Date.now());
  const [product = null] = await db.query('SELECT id, name, price FROM products WHERE id = ?', [id]);
  await cache(() => redis.set(`product:${id}`, JSON.stringify(product), 'EX', 60));
  return product;
}
