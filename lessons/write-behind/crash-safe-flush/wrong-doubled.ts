import Redis from 'ioredis';
import { db } from './db';

const redis = new Redis();

export async function recordView(pageId: number): Promise<void> {
  await redis.hincrby('views', String(pageId), 1);
}

export async function flush(): Promise<void> {
  if (await redis.exists('views')) await redis.renamenx('views', 'views:saving');
  for (const [pageId, views] of Object.entries(await redis.hgetall('views:saving'))) {
    await db.query('UPDATE pages SET views = views + ? WHERE id = ?', [Number(views), Number(pageId)]);
    await redis.hdel('views:saving', pageId);
  }
}
