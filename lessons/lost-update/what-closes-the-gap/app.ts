import Redis from 'ioredis';

const redis = new Redis();

export async function addFriend(userId: string, friendId: string): Promise<void> {
  const friends = await getFriends(userId);
  if (friends.includes(friendId)) return;
  await redis.set(`friend:${userId}`, JSON.stringify([...friends, friendId]));
}

export async function getFriends(userId: string): Promise<string[]> {
  return JSON.parse((await redis.get(`friend:${userId}`)) ?? '[]');
}

export async function countFriends(userId: string): Promise<number> {
  return (await getFriends(userId)).length;
}
