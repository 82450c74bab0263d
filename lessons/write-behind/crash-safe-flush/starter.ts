import Redis from 'ioredis';
import { db } from './db';

const redis = new Redis();

export async function recordView(pageId: number): Promise<void> {
  await redis.hincrby('views', String(pageId), 1);
}

export async function flush(): Promise<void> {
  const replies = await redis.multi().hgetall('views').del('views').exec();
  const counts = replies?.[0][1] as Record<string, string>;
  for (const [pageId, views] of Object.entries(counts)) {
    await db.query('UPDATE pages SET views = views + ? WHERE id = ?', [Number(views), Number(pageId)]);
  }
}
