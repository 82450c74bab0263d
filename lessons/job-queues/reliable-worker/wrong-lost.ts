import Redis from 'ioredis';
import { db } from './db';

const redis = new Redis();

export async function workOnce(worker: string): Promise<string> {
  const job = String((await redis.blpop('jobs', 0))?.[1]);
  await send(job);
  return job;
}

// Stands for the mail service. Leave it as it is.
async function send(job: string): Promise<void> {
  await db.query('INSERT INTO sent VALUES (?)', [job]);
}
