import Redis from 'ioredis';

const redis = new Redis();

const USERS_PER_BUCKET = 100;

function bucketOf(userId: number): string {
  return `points:${Math.floor(userId / USERS_PER_BUCKET)}`;
}

export async function setPoints(userId: number, points: number): Promise<void> {
  await redis.hset(bucketOf(userId), userId, points);
}

export async function getPoints(userId: number): Promise<number | null> {
  const points = await redis.hget(bucketOf(userId), String(userId));
  return points === null ? null : Number(points);
}
