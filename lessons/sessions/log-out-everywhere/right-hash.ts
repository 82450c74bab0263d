import { randomUUID } from 'node:crypto';
import Redis from 'ioredis';

const redis = new Redis();

const IDLE_SECONDS = 30 * 60;

export async function login(userId: string): Promise<string> {
  const secret = randomUUID();
  await redis.call('HSETEX', `sessions:${userId}`, 'EX', IDLE_SECONDS, 'FIELDS', 1, secret, 1);
  return `${secret}.${userId}`;
}

export async function whoIs(token: string): Promise<string | null> {
  const [secret] = token.split('.');
  const userId = token.slice(secret.length + 1);
  const [renewed] = await redis.hexpire(`sessions:${userId}`, IDLE_SECONDS, 'FIELDS', 1, secret);
  return renewed === 1 ? userId : null;
}

export async function logoutEverywhere(userId: string): Promise<void> {
  await redis.del(`sessions:${userId}`);
}
