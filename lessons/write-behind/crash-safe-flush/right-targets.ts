import Redis from 'ioredis';
import { db } from './db';

const redis = new Redis();

export async function recordView(pageId: number): Promise<void> {
  await redis.hincrby('views', String(pageId), 1);
}

const SETTLE = `
  redis.call('HDEL', KEYS[2], ARGV[1])
  if redis.call('HINCRBY', KEYS[1], ARGV[1], -ARGV[2]) == 0 then redis.call('HDEL', KEYS[1], ARGV[1]) end
`;

export async function flush(): Promise<void> {
  for (const [pageId, views] of Object.entries(await redis.hgetall('views'))) {
    // The total is decided once, and setting it twice does no harm.
    const [page] = await db.query<{ views: number }>('SELECT views FROM pages WHERE id = ?', [Number(pageId)]);
    await redis.hsetnx('plans', pageId, JSON.stringify([page.views + Number(views), Number(views)]));
    const [total, taken] = JSON.parse((await redis.hget('plans', pageId)) as string);
    await db.query('UPDATE pages SET views = ? WHERE id = ?', [total, Number(pageId)]);
    await redis.eval(SETTLE, 2, 'views', 'plans', pageId, taken);
  }
}
