import Redis from 'ioredis';

const redis = new Redis();

export async function greet(userId: string): Promise<string> {
  const name = await redis.get(`nickname:${userId}`);
  if (name === null) return 'Hello, guest';
  return `Hello, ${name}`;
}
