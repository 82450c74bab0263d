import Redis from 'ioredis';

const redis = new Redis();

export async function setNickname(userId: string, name: string): Promise<void> {
  await redis.set(`nickname:${userId}`, name);
}

export async function getNickname(userId: string): Promise<string | null> {
  await redis.get(`nickname:${userId}`);
  return null;
}
