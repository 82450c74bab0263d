import Redis from 'ioredis';
import { db } from './db';

const redis = new Redis();

const PAGE_BYTES = 30_000;

async function store(id: number, title: string): Promise<void> {
  const key = `article:${id}`;
  const ttlSeconds = Number(await redis.get('config:ttl'));
  // Padding after the title stands in for the rest of the page.
  const write = redis
    .multi()
    .del(key)
    .setrange(key, PAGE_BYTES - 1, ' ')
    .setrange(key, 0, `${title}\n`);
  if (ttlSeconds > 0) write.expire(key, ttlSeconds);
  await write.exec();
}

export async function saveArticle(id: number, title: string): Promise<void> {
  await db.query('UPDATE articles SET title = ? WHERE id = ?', [title, id]);
  await store(id, title);
}

/** Gives the page's title. */
export async function getArticle(id: number): Promise<string> {
  const cached = await redis.getrange(`article:${id}`, 0, 79);
  if (cached !== '') return cached.split('\n')[0];

  const [{ title }] = await db.query<{ title: string }>('SELECT title FROM articles WHERE id = ?', [id]);
  await store(id, title);
  return title;
}
