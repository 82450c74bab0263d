import Redis from 'ioredis';
import { db } from './db';

interface Row {
  price: number;
  version: number;
}

const redis = new Redis();

async function store(id: number, { price, version }: Row): Promise<void> {
  const key = `product:${id}`;
  await redis.multi().zadd(key, 'GT', version, price).zremrangebyrank(key, 0, -2).expire(key, 600).exec();
}

export async function setPrice(id: number, price: number): Promise<void> {
  const [row] = await db.query<Row>(
    'UPDATE products SET price = ?, version = version + 1 WHERE id = ? RETURNING price, version',
    [price, id],
  );
  await store(id, row);
}

export async function getPrice(id: number): Promise<number> {
  const [cached] = await redis.zrevrange(`product:${id}`, 0, 0);
  if (cached !== undefined) return Number(cached);

  const [row] = await db.query<Row>('SELECT price, version FROM products WHERE id = ?', [id]);
  await store(id, row);
  return row.price;
}
