import { setTimeout as sleep } from 'node:timers/promises';
import Redis from 'ioredis';
import { db } from './db';

const redis = new Redis();

const ACQUIRE = `
  if redis.call('EXISTS', KEYS[1]) == 1 then return false end
  local token = redis.call('INCR', KEYS[2])
  redis.call('SET', KEYS[1], token, 'PX', 5000)
  return token
`;
const RELEASE = `if redis.call('GET', KEYS[1]) == ARGV[1] then return redis.call('DEL', KEYS[1]) end return 0`;

const STAMP = 'UPDATE accounts SET fence = ? WHERE id = ? AND fence < ? RETURNING balance';
const WRITE = 'UPDATE accounts SET balance = ? WHERE id = ? AND fence = ? RETURNING id';

export async function deposit(account: number, amount: number): Promise<string> {
  const lock = `lock:account:${account}`;
  const token = (await redis.eval(ACQUIRE, 2, lock, `fence:account:${account}`)) as number | null;
  if (token === null) return 'busy';
  try {
    const [row] = await db.query(STAMP, [token, account, token]);
    if (!row) return 'fenced off';
    await sleep(500); // The fraud check.
    const written = await db.query(WRITE, [Number(row.balance) + amount, account, token]);
    return written.length === 1 ? 'done' : 'fenced off';
  } finally {
    await redis.eval(RELEASE, 1, lock, token);
  }
}
