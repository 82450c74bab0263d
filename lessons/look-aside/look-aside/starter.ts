import Redis from 'ioredis';
import { db } from './db';

interface Product {
  id: number;
  name: string;
  price: number;
}

const redis = new Redis();

export async function getProduct(id: number): Promise<Product | null> {
  // TODO: look in redis before the database.
  const [product = null] = await db.query<Product>('SELECT id, name, price FROM products WHERE id = ?', [id]);
  return product;
}
