import Redis from 'ioredis';

const redis = new Redis();

export async function like(commentId: string, userId: string): Promise<boolean> {
  return (await redis.pfadd(`likes:${commentId}`, userId)) === 1;
}

export async function likeCount(commentId: string): Promise<number> {
  return redis.pfcount(`likes:${commentId}`);
}
