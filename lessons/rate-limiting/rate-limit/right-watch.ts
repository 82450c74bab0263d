import Redis from 'ioredis';

const redis = new Redis();

export async function allow(userId: string): Promise<boolean> {
  const key = `rate:${userId}`;
  // WATCH belongs to a connection, so each call has its own.
  const connection = redis.duplicate();
  try {
    for (;;) {
      await connection.watch(key);
      const times: number[] = JSON.parse((await connection.get(key)) ?? '[]');
      const now = Date.now();
      const recent = times.filter((time) => time > now - 60_000);
      if (recent.length >= 10) return false;
      if (
        await connection
          .multi()
          .set(key, JSON.stringify([...recent, now]), 'EX', 120)
          .exec()
      )
        return true;
    }
  } finally {
    connection.disconnect();
  }
}
