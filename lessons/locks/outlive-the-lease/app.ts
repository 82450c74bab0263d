import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import Redis from 'ioredis';
import { db } from './db';

const redis = new Redis();

const RELEASE = `if redis.call('GET', KEYS[1]) == ARGV[1] then return redis.call('DEL', KEYS[1]) end return 0`;

export async function deposit(account: number, amount: number): Promise<string> {
  const lock = `lock:account:${account}`;
  const token = randomUUID();
  if (!(await redis.set(lock, token, 'PX', 5000, 'NX'))) return 'busy';
  try {
    const [row] = await db.query('SELECT balance FROM accounts WHERE id = ?', [account]);
    await sleep(500); // The fraud check.
    await db.query('UPDATE accounts SET balance = ? WHERE id = ?', [Number(row.balance) + amount, account]);
    await redis.rpush(`receipts:${account}`, amount);
    return 'done';
  } finally {
    await redis.eval(RELEASE, 1, lock, token);
  }
}
