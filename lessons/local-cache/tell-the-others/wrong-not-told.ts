import Redis from 'ioredis';
import { db } from './db';

const redis = new Redis();

// Each instance has its own.
const local = new Map<number, { price: number; untilMs: number }>();

const subscriber = new Redis();
subscriber.on('message', (_channel, id) => local.delete(id as unknown as number));
subscriber.subscribe('price-changed');

export async function getPrice(id: number): Promise<number> {
  const cached = local.get(id);
  if (cached !== undefined && Date.now() < cached.untilMs) return cached.price;

  const [{ price }] = await db.query<{ price: number }>('SELECT price FROM products WHERE id = ?', [id]);
  // A message can be missed, so the entry must also end by itself.
  local.set(id, { price, untilMs: Date.now() + 20_000 });
  return price;
}

export async function setPrice(id: number, price: number): Promise<void> {
  await db.query('UPDATE products SET price = ? WHERE id = ?', [price, id]);
  local.delete(id);
  await redis.publish('price-changed', String(id));
}
