import Redis from 'ioredis';

const redis = new Redis();

export async function like(commentId: string, userId: string): Promise<boolean> {
  if (!(await redis.sadd(`likes:${commentId}`, userId))) return false;
  await redis.set(`like-count:${commentId}`, (await likeCount(commentId)) + 1);
  return true;
}

export async function likeCount(commentId: string): Promise<number> {
  return Number(await redis.get(`like-count:${commentId}`));
}
