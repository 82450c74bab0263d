import Redis from 'ioredis';

const redis = new Redis();

const SEOUL_OFFSET_MS = 9 * 60 * 60 * 1000;
const KEEP_SECONDS = 32 * 24 * 60 * 60;

/** The date in UTC, such as '2030-01-07'. */
function dateAt(unixMs: number): string {
  return new Date(unixMs).toISOString().slice(0, 10);
}

export async function visit(userId: number): Promise<void> {
  const key = `visitors:${dateAt(Date.now() + SEOUL_OFFSET_MS)}`;
  await redis.multi().incr(key).expire(key, KEEP_SECONDS).exec();
}

export async function countVisitors(date: string): Promise<number> {
  return Number(await redis.get(`visitors:${date}`));
}
