import Redis from 'ioredis';

const redis = new Redis();

export async function addFriend(userId: string, friendId: string): Promise<void> {
  await redis.append(`friend:${userId}`, `${friendId},`);
}

export async function getFriends(userId: string): Promise<string[]> {
  const text = (await redis.get(`friend:${userId}`)) ?? '';
  return [...new Set(text.split(',').slice(0, -1))];
}
