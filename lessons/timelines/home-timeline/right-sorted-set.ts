import Redis from 'ioredis';
import { db } from './db';

const redis = new Redis();

const DELIVER = `
  if redis.call('EXISTS', KEYS[1]) == 0 then return end
  redis.call('ZADD', KEYS[1], ARGV[1], ARGV[1])
  redis.call('ZREMRANGEBYRANK', KEYS[1], 1, -16)
`;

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
    pipeline.eval(DELIVER, 1, `timeline:${follower}`, postId);
  }
  await pipeline.exec();
}

export async function timeline(userId: number): Promise<number[]> {
  const key = `timeline:${userId}`;
  if ((await redis.expire(key, 100_000)) === 0) {
    const entries = (await loadTimeline(userId)).flatMap((id) => [id, id]);
    await redis
      .multi()
      .zadd(key, 0, 'loaded', ...entries)
      .expire(key, 100_000)
      .exec();
  }
  return (await redis.zrevrangebyscore(key, '+inf', '(0', 'LIMIT', 0, 10)).map(Number).reverse();
}
