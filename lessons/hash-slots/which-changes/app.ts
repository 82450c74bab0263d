import { createHash } from 'node:crypto';
import Redis from 'ioredis';

const KEYS = Array.from({ length: 1000 }, (_, index) => `user:${index + 1}`);
const POINTS_PER_SERVER = 40;

const servers = [7001, 7002, 7003, 7004, 7005].map((port) => new Redis(port));

const hash = (text: string): number => Number.parseInt(createHash('md5').update(text).digest('hex').slice(0, 8), 16);

function modulo(count: number): (key: string) => number {
  return (key) => hash(key) % count;
}

// Each server has many points on a circle. A key goes to the next point after its own hash.
function ring(count: number): (key: string) => number {
  const points: { at: number; server: number }[] = [];
  for (let server = 0; server < count; server++)
    for (let point = 0; point < POINTS_PER_SERVER; point++) points.push({ at: hash(`${server}/${point}`), server });
  points.sort((a, b) => a.at - b.at);
  return (key) => {
    const at = hash(key);
    return (points.find((point) => point.at >= at) ?? points[0]).server;
  };
}

// The keys that belong on each of the first `count` servers.
function deal(scheme: string, count: number): string[][] {
  if (scheme !== 'modulo' && scheme !== 'ring') throw new Error('The scheme is "modulo" or "ring".');
  if (![1, 2, 3, 4, 5].includes(count)) throw new Error('Use 1 to 5 servers.');
  const serverOf = scheme === 'ring' ? ring(count) : modulo(count);
  const shares: string[][] = Array.from({ length: count }, () => []);
  for (const key of KEYS) shares[serverOf(key)].push(key);
  return shares;
}

export async function store(scheme: string, count: number): Promise<number[]> {
  const shares = deal(scheme, count);
  for (const server of servers) await server.flushall();
  for (const [index, keys] of shares.entries()) await servers[index].mset(keys.flatMap((key) => [key, 'cached']));
  return shares.map((keys) => keys.length);
}

export async function countMisses(scheme: string, count: number): Promise<number> {
  let misses = 0;
  for (const [index, keys] of deal(scheme, count).entries())
    misses += keys.length - (await servers[index].exists(keys));
  return misses;
}
