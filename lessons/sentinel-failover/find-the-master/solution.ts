import Redis from 'ioredis';

const redis = new Redis({
  name: 'mymaster',
  sentinels: [
    { host: '127.0.0.1', port: 7004 },
    { host: '127.0.0.1', port: 7005 },
    { host: '127.0.0.1', port: 7006 },
  ],
  failoverDetector: true,
  // A Sentinel can go silent too: do not wait long before asking the next.
  connectTimeout: 500,
  sentinelCommandTimeout: 500,
});
// A real service would log these.
redis.on('error', () => {});

export async function saveCart(userId: string, cart: string): Promise<void> {
  await redis.set(`cart:${userId}`, cart);
}

export async function loadCart(userId: string): Promise<string | null> {
  return redis.get(`cart:${userId}`);
}
