import Redis from 'ioredis';

const redis = new Redis();

export async function like(commentId: string, userId: string): Promise<boolean> {
  if (await redis.sismember(`likes:${commentId}`, userId)) return false;
  await redis.sadd(`likes:${commentId}`, userId);
  return true;
}

export async function likeCount(commentId: string): Promise<number> {
  return redis.scard(`likes:${commentId}`);
}
