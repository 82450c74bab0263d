import Redis from 'ioredis';

const redis = new Redis();

/** The date in UTC, such as '2030-01-07'. */
function dateAt(unixMs: number): string {
  return new Date(unixMs).toISOString().slice(0, 10);
}

export async function visit(userId: number): Promise<void> {
  const key = `visitors:${dateAt(Date.now())}`;
  await redis.sadd(key, userId);
}

export async function countVisitors(date: string): Promise<number> {
  return redis.scard(`visitors:${date}`);
}
