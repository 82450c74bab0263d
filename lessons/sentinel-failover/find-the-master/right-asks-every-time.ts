import Redis from 'ioredis';

async function masterAddress(): Promise<string[]> {
  for (const port of [7004, 7005, 7006]) {
    const sentinel = new Redis({ port, retryStrategy: null, commandTimeout: 300 }).on('error', () => {});
    try {
      return (await sentinel.call('SENTINEL', 'GET-MASTER-ADDR-BY-NAME', 'mymaster')) as string[];
    } catch {
      // The next one may answer.
    } finally {
      sentinel.disconnect();
    }
  }
  throw new Error('No Sentinel answers');
}

async function onMaster<T>(work: (redis: Redis) => Promise<T>): Promise<T> {
  const [host, port] = await masterAddress();
  const redis = new Redis({ host, port: Number(port), commandTimeout: 1000 }).on('error', () => {});
  try {
    return await work(redis);
  } finally {
    redis.disconnect();
  }
}

export async function saveCart(userId: string, cart: string): Promise<void> {
  await onMaster((redis) => redis.hset('carts', userId, cart));
}

export async function loadCart(userId: string): Promise<string | null> {
  return onMaster((redis) => redis.hget('carts', userId));
}
