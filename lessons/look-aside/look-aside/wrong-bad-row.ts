import Redis from 'ioredis';
import { db } from './db';

interface Product {
  id: number;
  name: string;
  price: number;
}

const redis = new Redis();

export async function getProduct(id: number): Promise<Product | null> {
  const key = `product:${id}`;
  const fields = await redis.hgetall(key);
  if ('id' in fields) return fields as unknown as Product;

  const [product = null] = await db.query<Product>('SELECT id, name, price FROM products WHERE id = ?', [id]);
  if (product !== null) await redis.multi().hset(key, product).expire(key, 60).exec();
  return product;
}
