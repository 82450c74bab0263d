import { setTimeout as sleep } from 'node:timers/promises';
import Redis from 'ioredis';
import { db } from './db';

const redis = new Redis();

export async function work(queue: string): Promise<string> {
  while (true) {
    const job = await redis.lpop(queue);
    if (job !== null) {
      await send(job);
      return job;
    }
    await sleep(1000);
  }
}

async function send(job: string): Promise<void> {
  await sleep(1000);
  await db.query('INSERT INTO sent VALUES (?)', [job]);
}
