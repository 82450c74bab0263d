import Redis from 'ioredis';
import { db } from './db';

interface Row {
  price: number;
  version: number;
}

const redis = new Redis();

const STORE_IF_NEWER = `
  local cached = redis.call('HGET', KEYS[1], 'version')
  if cached and cached >= ARGV[2] then return 0 end
  redis.call('HSET', KEYS[1], 'price', ARGV[1], 'version', ARGV[2])
  return redis.call('EXPIRE', KEYS[1], 600)
`;

async function store(id: number, { price, version }: Row): Promise<void> {
  await redis.eval(STORE_IF_NEWER, 1, `product:${id}`, price, version);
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
