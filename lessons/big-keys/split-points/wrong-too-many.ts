import Redis from 'ioredis';

const redis = new Redis();

function bucketOf(userId: number): string {
  return `points:${userId / 100}`;
}

export async function setPoints(userId: number, points: number): Promise<void> {
  await redis.hset(bucketOf(userId), userId, points);
}

export async function getPoints(userId: number): Promise<number | null> {
  const points = await redis.hget(bucketOf(userId), String(userId));
  return points === null ? null : Number(points);
}
