import Redis from 'ioredis';

const redis = new Redis({ host: '127.0.0.1', port: 7001 });
// A real service would log these.
redis.on('error', () => {});

export async function saveCart(userId: string, cart: string): Promise<void> {
  await redis.set(`cart:${userId}`, cart);
}

export async function loadCart(userId: string): Promise<string | null> {
  return redis.get(`cart:${userId}`);
}
