import Redis from 'ioredis';
import { db } from './db';

const redis = new Redis();

export async function workOnce(worker: string): Promise<string> {
  const mine = `working:${worker}`;
  const job = (await redis.lindex(mine, 0)) ?? String(await redis.blmove('jobs', mine, 'LEFT', 'RIGHT', 30));
  await send(job);
  await redis.lrem(mine, 1, job);
  return job;
}

// Stands for the mail service. Leave it as it is.
async function send(job: string): Promise<void> {
  await db.query('INSERT INTO sent VALUES (?)', [job]);
}
