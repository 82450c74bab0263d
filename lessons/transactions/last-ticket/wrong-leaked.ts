import Redis from 'ioredis';

const redis = new Redis();

export async function buy(userId: string): Promise<boolean> {
  const connection = redis.duplicate();
  while (true) {
    await connection.watch('tickets');
    if (Number(await connection.get('tickets')) <= 0) return false;
    if (await connection.multi().decr('tickets').rpush('buyers', userId).exec()) break;
  }
  connection.disconnect();
  return true;
}
