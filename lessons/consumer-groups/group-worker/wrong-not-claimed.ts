import Redis from 'ioredis';
import { db } from './db';

const redis = new Redis();

type Entry = { id: string; order: string };

export async function handleNext(consumer: string): Promise<string | null> {
  const entry = await readNew(consumer);
  if (entry === null) return null;
  await pack(entry.order);
  await redis.xack('orders', 'packers', entry.id);
  return entry.order;
}

async function readNew(consumer: string): Promise<Entry | null> {
  const reply = await redis.xreadgroup('GROUP', 'packers', consumer, 'COUNT', 1, 'STREAMS', 'orders', '>');
  return reply === null ? null : firstOf((reply as [string, unknown][])[0][1]);
}

function firstOf(entries: unknown): Entry | null {
  const [first] = entries as [string, string[]][];
  return first ? { id: first[0], order: first[1][1] } : null;
}

// Stands for the warehouse. Leave it as it is.
async function pack(order: string): Promise<void> {
  await db.query('INSERT INTO packed VALUES (?)', [order]);
}
