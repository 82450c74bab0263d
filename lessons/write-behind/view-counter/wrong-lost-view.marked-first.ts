import Redis from 'ioredis';
import { db } from './db';

const redis = new Redis();

export async function recordView(pageId: number): Promise<void> {
  await redis.sadd('unsaved', pageId);
  await redis.incr(`views:${pageId}`);
}

export async function flush(): Promise<void> {
  for (const pageId of await redis.spop('unsaved', await redis.scard('unsaved'))) {
    const views = await redis.getdel(`views:${pageId}`);
    if (views === null) continue;
    await db.query('UPDATE pages SET views = views + ? WHERE id = ?', [Number(views), Number(pageId)]);
  }
}
