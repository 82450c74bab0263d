import Redis from 'ioredis';

const redis = new Redis();

export async function transfer(from: string, to: string, amount: number): Promise<void> {
  const script = `redis.call('DECRBY', KEYS[1], ARGV[1]) redis.call('INCRBY', KEYS[2], ARGV[1])`;
  await redis.eval(script, 2, `points:${from}`, `points:${to}`, amount);
}
