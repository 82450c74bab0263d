import { setTimeout as sleep } from 'node:timers/promises';
import Redis from 'ioredis';
import { db } from './db';

interface Product {
  id: number;
  name: string;
  price: number;
}

const redis = new Redis();
const subscriber = redis.duplicate();
const subscribed = subscriber.subscribe('loaded');
const waiters = new Map<string, (value?: unknown) => void>();
const flights = new Map<number, Promise<Product | null>>();

subscriber.on('message', (_, id) => waiters.get(id)?.());

async function load(id: number): Promise<Product | null> {
  // Someone may have filled the cache between our miss and our lock.
  const cached = await redis.get(`product:${id}`);
  if (cached !== null) return JSON.parse(cached);

  const [product = null] = await db.query<Product>('SELECT id, name, price FROM products WHERE id = ?', [id]);
  await redis.set(`product:${id}`, JSON.stringify(product), 'EX', 30);
  return product;
}

async function fetchProduct(id: number): Promise<Product | null> {
  await subscribed;
  for (;;) {
    const announced = new Promise((resolve) => waiters.set(String(id), resolve));
    const cached = await redis.get(`product:${id}`);
    if (cached !== null) return JSON.parse(cached);

    if (await redis.set(`lock:product:${id}`, 1, 'EX', 4, 'NX')) {
      const product = await load(id);
      await redis.publish('loaded', String(id));
      return product;
    }
    await Promise.race([announced, sleep(1000)]);
  }
}

export async function getProduct(id: number): Promise<Product | null> {
  const flight = flights.get(id) ?? fetchProduct(id).finally(() => flights.delete(id));
  flights.set(id, flight);
  return flight;
}
