import Redis from 'ioredis';

const redis = new Redis();

export async function addFriend(userId: string, friendId: string): Promise<void> {
  await redis
    .multi()
    .sadd(`friends:${userId}`, friendId)
    .expire(`friends:${userId}`, 30 * 86400)
    .exec();
}

export async function getFriends(userId: string): Promise<string[]> {
  return redis.smembers(`friends:${userId}`);
}
