import Redis from 'ioredis';

const redis = new Redis();

const ADD = `
  if not redis.call('LPOS', KEYS[1], ARGV[1]) then redis.call('RPUSH', KEYS[1], ARGV[1]) end
`;

export async function addFriend(userId: string, friendId: string): Promise<void> {
  await redis.eval(ADD, 1, `friends:${userId}`, friendId);
}

export async function getFriends(userId: string): Promise<string[]> {
  return redis.lrange(`friends:${userId}`, 0, -1);
}
