import { randomUUID } from 'node:crypto';
import Redis from 'ioredis';

const redis = new Redis();

export async function acquire(name: string, ttlMs: number): Promise<string | null> {
  const token = randomUUID();
  const granted = await redis.set(`lock:${name}`, token, 'PX', ttlMs, 'NX');
  return granted ? token : null;
}

export async function release(name: string, token: string): Promise<boolean> {
  // WATCH belongs to a connection, so each call has its own.
  const connection = redis.duplicate();
  try {
    await connection.watch(`lock:${name}`);
    if ((await connection.get(`lock:${name}`)) !== token) return false;
    return (await connection.multi().del(`lock:${name}`).exec()) !== null;
  } finally {
    connection.disconnect();
  }
}
