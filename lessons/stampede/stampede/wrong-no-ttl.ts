import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import Redis from 'ioredis';
import { db } from './db';

interface Product {
  id: number;
  name: string;
  price: number;
}

const redis = new Redis();

const RELEASE = `
  if redis.call('GET', KEYS[1]) == ARGV[1] then return redis.call('DEL', KEYS[1]) end
  return 0
`;

async function load(id: number): Promise<Product | null> {
  // Someone may have filled the cache between our miss and our lock.
  const cached = await redis.get(`product:${id}`);
  if (cached !== null) return JSON.parse(cached);

  const [product = null] = await db.query<Product>('SELECT id, name, price FROM products WHERE id = ?', [id]);
  await redis.set(`product:${id}`, JSON.stringify(product));
  await redis.expire(`product:${id}`, 30);
  return product;
}

export async function getProduct(id: number): Promise<Product | null> {
  const token = randomUUID();
  for (;;) {
    const cached = await redis.get(`product:${id}`);
    if (cached !== null) return JSON.parse(cached);

    // One caller loads. If it dies, its lock expires and another takes over.
    if (await redis.set(`lock:product:${id}`, token, 'PX', 5000, 'NX')) {
      try {
        return await load(id);
      } finally {
        await redis.eval(RELEASE, 1, `lock:product:${id}`, token);
      }
    }
    await sleep(50);
  }
}
