import Redis from 'ioredis';

const redis = new Redis();

export async function addFriend(userId: string, friendId: string): Promise<void> {
  const key = `friend:${userId}`;
  for (;;) {
    await redis.watch(key);
    const friends: string[] = JSON.parse((await redis.get(key)) ?? '[]');
    const list = JSON.stringify([...new Set([...friends, friendId])]);
    if (await redis.multi().set(key, list).exec()) return;
  }
}

export async function getFriends(userId: string): Promise<string[]> {
  return JSON.parse((await redis.get(`friend:${userId}`)) ?? '[]');
}
