import Redis from 'ioredis';
import { db } from './db';

const redis = new Redis();

export async function recordView(pageId: number): Promise<void> {
  await redis.rpush('views', pageId);
}

export async function flush(): Promise<void> {
  for (let pageId = await redis.lpop('views'); pageId !== null; pageId = await redis.lpop('views')) {
    await db.query('UPDATE pages SET views = views + 1 WHERE id = ?', [Number(pageId)]);
  }
}
