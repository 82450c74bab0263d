import Redis from 'ioredis';

const redis = new Redis();

export async function like(commentId: string, userId: string): Promise<boolean> {
  return (await redis.hsetnx(`likes:${commentId}`, userId, Date.now())) === 1;
}

export async function likeCount(commentId: string): Promise<number> {
  return redis.hlen(`likes:${commentId}`);
}
