import Redis from 'ioredis';

const redis = new Redis();

export async function addFriend(userId: string, friendId: string): Promise<void> {
  const key = `friend:${userId}`;
  await redis.watch(key);
  const friends = await getFriends(userId);
  await redis
    .multi()
    .set(key, JSON.stringify([...new Set([...friends, friendId])]))
    .exec();
}

export async function getFriends(userId: string): Promise<string[]> {
  return JSON.parse((await redis.get(`friend:${userId}`)) ?? '[]');
}
