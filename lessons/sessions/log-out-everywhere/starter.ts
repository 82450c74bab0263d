import { randomUUID } from 'node:crypto';
import Redis from 'ioredis';

const redis = new Redis();

const IDLE_SECONDS = 30 * 60;

export async function login(userId: string): Promise<string> {
  const token = randomUUID();
  await redis.set(`session:${token}`, userId, 'EX', IDLE_SECONDS);
  return token;
}

export async function whoIs(token: string): Promise<string | null> {
  return redis.getex(`session:${token}`, 'EX', IDLE_SECONDS);
}

export async function logoutEverywhere(userId: string): Promise<void> {
  // Which keys are this user's?
  await redis.del(`session:${userId}`);
}
