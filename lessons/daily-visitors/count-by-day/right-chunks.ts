import Redis from 'ioredis';

const redis = new Redis();

const USERS_PER_CHUNK = 1_000_000;
const DAY_MS = 86_400_000;

export async function visit(userId: number): Promise<void> {
  const date = new Date(Date.now() + 9 * 3_600_000).toISOString().slice(0, 10);
  const endMs = Date.parse(`${date}T00:00:00+09:00`) + 35 * DAY_MS;
  const chunk = `seen:${date}:${Math.floor(userId / USERS_PER_CHUNK)}`;
  if ((await redis.setbit(chunk, userId % USERS_PER_CHUNK, 1)) === 1) return;
  await redis.multi().pexpireat(chunk, endMs).incr(`count:${date}`).pexpireat(`count:${date}`, endMs).exec();
}

export async function countVisitors(date: string): Promise<number> {
  return Number(await redis.get(`count:${date}`));
}
