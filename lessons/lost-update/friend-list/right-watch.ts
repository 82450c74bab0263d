import Redis from 'ioredis';

const redis = new Redis();

export async function addFriend(userId: string, friendId: string): Promise<void> {
  const key = `friend:${userId}`;
  // WATCH belongs to a connection, so each call has its own.
  const connection = redis.duplicate();
  try {
    for (;;) {
      await connection.watch(key);
      const friends: string[] = JSON.parse((await connection.get(key)) ?? '[]');
      const list = JSON.stringify([...new Set([...friends, friendId])]);
      if (await connection.multi().set(key, list).exec()) return;
    }
  } finally {
    connection.disconnect();
  }
}

export async function getFriends(userId: string): Promise<string[]> {
  return JSON.parse((await redis.get(`friend:${userId}`)) ?? '[]');
}
