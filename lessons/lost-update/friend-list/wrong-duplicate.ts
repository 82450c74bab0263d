import Redis from 'ioredis';

const redis = new Redis();

export async function addFriend(userId: string, friendId: string): Promise<void> {
  const friends = await getFriends(userId);
  if (!friends.includes(friendId)) await redis.rpush(`friends:${userId}`, friendId);
}

export async function getFriends(userId: string): Promise<string[]> {
  return redis.lrange(`friends:${userId}`, 0, -1);
}
