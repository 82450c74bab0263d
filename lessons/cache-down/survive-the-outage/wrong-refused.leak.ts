import Redis from 'ioredis';
import { db } from './db';

const redis = new Redis({ commandTimeout: 100 });
// A real service would log these.
redis.on('error', () => {});

// For each instance. Across all of them, it must be a queue that the database clears in time.
const MAX_QUERIES = 4;
let running = 0;

async function query(id: number): Promise<object | null> {
  if (++running > MAX_QUERIES) throw new Error('Busy, try again shortly');
  try {
    const [product = null] = await db.query('SELECT id, name, price FROM products WHERE id = ?', [id]);
    return product;
  } finally {
    running--;
  }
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
  // We have the answer, so failing to cache it must not fail the call.
  await redis.set(`product:${id}`, JSON.stringify(product), 'EX', 60).catch(() => {});
  return product;
}
