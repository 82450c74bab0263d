import Redis from 'ioredis';

const redis = new Redis();

export function greet(userId: string): Promise<string> {
  return redis.get(`nickname:${userId}`).then((name) => `Hello, ${name ?? 'guest'}`);
}
