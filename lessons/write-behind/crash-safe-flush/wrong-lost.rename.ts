import { randomUUID } from 'node:crypto';
import Redis from 'ioredis';
import { db } from './db';

const redis = new Redis();

export async function recordView(pageId: number): Promise<void> {
  await redis.hincrby('views', String(pageId), 1);
}

export async function flush(): Promise<void> {
  if (await redis.exists('views')) await redis.rename('views', 'views:saving');
  await redis.hsetnx('views:saving', 'batch', randomUUID());

  const { batch, ...counts } = await redis.hgetall('views:saving');
  for (const [pageId, views] of Object.entries(counts)) {
    const sql = 'UPDATE pages SET views = views + ?, last_batch = ? WHERE id = ? AND last_batch != ?';
    await db.query(sql, [Number(views), batch, Number(pageId), batch]);
  }
  await redis.del('views:saving');
}
