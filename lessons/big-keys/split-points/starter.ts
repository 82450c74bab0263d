import Redis from 'ioredis';

const redis = new Redis();

export async function setPoints(userId: number, points: number): Promise<void> {
  await redis.hset('points', userId, points);
}

export async function getPoints(userId: number): Promise<number | null> {
  const points = await redis.hget('points', String(userId));
  return points === null ? null : Number(points);
}
