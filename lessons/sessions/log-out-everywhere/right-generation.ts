import { randomUUID } from 'node:crypto';
import Redis from 'ioredis';

const redis = new Redis();

export async function login(userId: string): Promise<string> {
  const token = randomUUID();
  const fresh = randomUUID();
  const generation = (await redis.set(`generation:${userId}`, fresh, 'EX', 3600, 'NX', 'GET')) ?? fresh;
  await redis.expire(`generation:${userId}`, 3600);
  await redis.set(`session:${token}`, JSON.stringify({ userId, generation }), 'EX', 1800);
  return token;
}

export async function whoIs(token: string): Promise<string | null> {
  const session = await redis.getex(`session:${token}`, 'EX', 1800);
  if (session === null) return null;
  const { userId, generation } = JSON.parse(session);
  return (await redis.getex(`generation:${userId}`, 'EX', 3600)) === generation ? userId : null;
}

export async function logoutEverywhere(userId: string): Promise<void> {
  await redis.del(`generation:${userId}`);
}
