import { setTimeout as sleep } from 'node:timers/promises';
import Redis from 'ioredis';
import { db } from './db';

const redis = new Redis();

export async function workOnce(worker: string): Promise<string> {
  let job = await redis.lpop('jobs');
  while (job === null) {
    await sleep(1000);
    job = await redis.lpop('jobs');
  }
  await send(job);
  return job;
}

// Stands for the mail service. Leave it as it is.
async function send(job: string): Promise<void> {
  await db.query('INSERT INTO sent VALUES (?)', [job]);
}
