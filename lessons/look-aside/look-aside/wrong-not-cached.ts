import { db } from './db';

interface Product {
  id: number;
  name: string;
  price: number;
}
const cache = new Map<number, { product: Product | null; until: number }>();

export async function getProduct(id: number): Promise<Product | null> {
  const cached = cache.get(id);
  if (cached !== undefined && cached.until > Date.now()) return cached.product;

  const [product = null] = await db.query<Product>('SELECT id, name, price FROM products WHERE id = ?', [id]);
  cache.set(id, { product, until: Date.now() + 30_000 });
  return product;
}
