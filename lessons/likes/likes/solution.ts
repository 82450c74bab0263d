import Redis from 'ioredis';

const redis = new Redis();

export async function like(commentId: string, userId: string): Promise<boolean> {
  // SADD says how many members were new, so checking and adding are one step.
  return (await redis.sadd(`likes:${commentId}`, userId)) === 1;
}

export async function likeCount(commentId: string): Promise<number> {
  return redis.scard(`likes:${commentId}`);
}
