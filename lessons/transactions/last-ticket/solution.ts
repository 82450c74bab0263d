import Redis from 'ioredis';

const redis = new Redis();

export async function buy(userId: string): Promise<boolean> {
  // A watch belongs to a connection, so this call needs its own.
  const connection = redis.duplicate();
  try {
    while (true) {
      await connection.watch('tickets');
      const left = Number(await connection.get('tickets'));
      if (left <= 0) return false;
      const replies = await connection.multi().decr('tickets').rpush('buyers', userId).exec();
      if (replies === null) continue;
      for (const [error] of replies) if (error) throw error;
      return true;
    }
  } finally {
    connection.disconnect();
  }
}
