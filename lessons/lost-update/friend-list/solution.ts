import Redis from 'ioredis';

const redis = new Redis();

export async function addFriend(userId: string, friendId: string): Promise<void> {
  // A set adds a member in one step, and ignores one that it already has.
  await redis.sadd(`friends:${userId}`, friendId);
}

export async function getFriends(userId: string): Promise<string[]> {
  return redis.smembers(`friends:${userId}`);
}
