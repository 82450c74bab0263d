// Prints the requests a second that ioredis-mock reaches on one of redis-benchmark's tests. It has no socket to aim at.
import { createRequire } from 'node:module';

interface Mock {
  pipeline(commands: string[][]): { exec(): Promise<[Error | null, unknown][]> };
}

const [test, depth, keyRange, seconds] = process.argv.slice(2) as [string, string, string, string];
const RedisMock: new () => Mock = createRequire(import.meta.url)('ioredis-mock');
const mock = new RedisMock();
const draw = (): string => String(Math.floor(Math.random() * Number(keyRange))).padStart(12, '0');
const COMMANDS: Record<string, () => string[]> = {
  set: () => ['set', `key:${draw()}`, 'xxx'],
  get: () => ['get', `key:${draw()}`],
  incr: () => ['incr', `counter:${draw()}`],
  lpush: () => ['lpush', 'mylist', 'xxx'],
  lpop: () => ['lpop', 'mylist'],
  hset: () => ['hset', 'myhash', `element:${draw()}`, 'xxx'],
  sadd: () => ['sadd', 'myset', `element:${draw()}`],
  zadd: () => ['zadd', 'myzset', draw(), `element:${draw()}`],
  xadd: () => ['xadd', 'mystream', '*', 'myfield', 'xxx'],
};

const startMs = performance.now();
let requests = 0;
while (performance.now() - startMs < Number(seconds) * 1000) {
  const results = await mock.pipeline(Array.from({ length: Number(depth) }, COMMANDS[test]!)).exec();
  for (const [error] of results) if (error !== null) throw error;
  requests += results.length;
}
console.log((requests * 1000) / (performance.now() - startMs));
