import Redis from 'ioredis';
import { db } from './db';

interface Row {
  price: number;
  version: number;
}

const redis = new Redis();

async function store(id: number, { price, version }: Row): Promise<void> {
  // TODO: never replace a newer version.
  await redis.multi().hset(`product:${id}`, { price, version }).expire(`product:${id}`, 600).exec();
}

export async function setPrice(id: number, price: number): Promise<void> {
  const [row] = await db.query<Row>(
    'UPDATE products SET price = ?, version = version + 1 WHERE id = ? RETURNING price, version',
    [price, id],
  );
  await store(id, row);
}

export async function getPrice(id: number): Promise<number> {
  const cached = await redis.hget(`product:${id}`, 'price');
  if (cached !== null) return Number(cached);

  const [row] = await db.query<Row>('SELECT price, version FROM products WHERE id = ?', [id]);
  await store(id, row);
  return row.price;
}
