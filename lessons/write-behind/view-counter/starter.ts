import Redis from 'ioredis';
import { db } from './db';

const redis = new Redis();

export async function recordView(pageId: number): Promise<void> {
  // TODO: count it in redis instead.
  await db.query('UPDATE pages SET views = views + 1 WHERE id = ?', [pageId]);
}

export async function flush(): Promise<void> {
  // TODO: save the counted views to the database.
}
