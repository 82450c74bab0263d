import Redis from 'ioredis';
import { db } from './db';

const redis = new Redis();

/** Saves the post, and gives the ids of the author's followers. */
async function savePost(postId: number, author: number): Promise<number[]> {
  await db.query('INSERT INTO posts (id, author) VALUES (?, ?)', [postId, author]);
  const rows = await db.query('SELECT follower FROM follows WHERE author = ?', [author]);
  return rows.map((row) => Number(row.follower));
}

/** The ten latest posts for this user, oldest first, from the database. */
async function loadTimeline(userId: number): Promise<number[]> {
  const rows = await db.query(
    'SELECT id FROM posts JOIN follows USING (author) WHERE follower = ? ORDER BY id DESC LIMIT 10',
    [userId],
  );
  return rows.map((row) => Number(row.id)).reverse();
}

export async function publish(postId: number, author: number): Promise<void> {
  const pipeline = redis.pipeline();
  for (const follower of await savePost(postId, author)) {
    pipeline.rpush(`timeline:${follower}`, postId);
  }
  await pipeline.exec();
}

export async function timeline(userId: number): Promise<number[]> {
  const key = `timeline:${userId}`;
  const cached = await redis.lrange(key, -10, -1);
  if (cached.length > 0) return cached.map(Number);
  const posts = await loadTimeline(userId);
  if (posts.length > 0) await redis.rpush(key, ...posts);
  return posts;
}
