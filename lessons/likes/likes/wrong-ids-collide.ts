import Redis from 'ioredis';

const redis = new Redis();

export async function like(commentId: string, userId: string): Promise<boolean> {
  if (!(await redis.set(`liked:${commentId}:${userId}`, 1, 'NX'))) return false;
  await redis.incr(`like-count:${commentId}`);
  return true;
}

export async function likeCount(commentId: string): Promise<number> {
  return Number(await redis.get(`like-count:${commentId}`));
}
