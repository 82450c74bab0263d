import { randomUUID } from 'node:crypto';
import Redis from 'ioredis';

const redis = new Redis();

const IDLE_SECONDS = 30 * 60;
const INDEX_SECONDS = IDLE_SECONDS + 60;

export async function login(userId: string): Promise<string> {
  const token = randomUUID();
  await redis
    .multi()
    .set(`session:${token}`, userId, 'EX', IDLE_SECONDS)
    .sadd(`tokens:${userId}`, token)
    .expire(`tokens:${userId}`, INDEX_SECONDS)
    .exec();
  return token;
}

export async function whoIs(token: string): Promise<string | null> {
  const userId = await redis.get(`session:${token}`);
  if (userId !== null) await redis.set(`session:${token}`, userId, 'EX', IDLE_SECONDS);
  if (userId !== null) await redis.expire(`tokens:${userId}`, INDEX_SECONDS);
  return userId;
}

export async function logoutEverywhere(userId: string): Promise<void> {
  const tokens = await redis.smembers(`tokens:${userId}`);
  if (tokens.length === 0) return;
  const keys = tokens.map((token) => `session:${token}`);
  await redis.multi().del(keys).srem(`tokens:${userId}`, tokens).exec();
}
