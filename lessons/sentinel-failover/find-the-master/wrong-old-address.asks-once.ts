import Redis from 'ioredis';

async function connect(): Promise<Redis> {
  const sentinel = new Redis(7004);
  const [host, port] = (await sentinel.call('SENTINEL', 'GET-MASTER-ADDR-BY-NAME', 'mymaster')) as string[];
  sentinel.disconnect();
  return new Redis(Number(port), host).on('error', () => {});
}

const master = connect();

export async function saveCart(userId: string, cart: string): Promise<void> {
  await (await master).set(`cart:${userId}`, cart);
}

export async function loadCart(userId: string): Promise<string | null> {
  return (await master).get(`cart:${userId}`);
}
