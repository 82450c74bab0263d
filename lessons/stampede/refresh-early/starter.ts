import { setTimeout as sleep } from 'node:timers/promises';
import Redis from 'ioredis';
import { db } from './db';

const redis = new Redis();

/** True for one caller in five seconds. The lock is left to expire, so it needs no token. */
async function myTurn(id: number): Promise<boolean> {
  return (await redis.set(`lock:product:${id}`, '1', 'PX', 5000, 'NX')) === 'OK';
}

async function load(id: number): Promise<object | null> {
  const [product = null] = await db.query('SELECT id, name, price FROM products WHERE id = ?', [id]);
  await redis.set(`product:${id}`, JSON.stringify(product), 'EX', 30);
  return product;
}

export async function getProduct(id: number): Promise<object | null> {
  for (;;) {
    const cached = await redis.get(`product:${id}`);
    if (cached !== null) {
      // TODO: if the entry will expire soon, have it loaded again.
      return JSON.parse(cached);
    }
    if (await myTurn(id)) return load(id);
    await sleep(50);
  }
}
