import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { freePort, RealRedis } from '../test/support/real-redis.ts';
import { type Findings, markdownTable, whole } from './table.ts';

const TESTS = ['set', 'get', 'incr', 'lpush', 'lpop', 'hset', 'sadd', 'zadd', 'xadd'];
const BARE_TESTS = ['set', 'get'];
const DEPTH = '16';
const KEY_RANGE = '100000';
const REQUESTS = 400_000;
/** js-redis-server slows as its collections grow, so it gets a short run, which flatters it. */
const PEER_REQUESTS = 2400;
const MOCK_SECONDS = '1';
/** On a shared host a rate can fall to a third for seconds on end, so each server gets many chances. */
const ROUNDS = 6;
const TARGET_SHARE = 0.3;
const START_ATTEMPTS = 200;

const run = promisify(execFile);
const pathOf = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));
const script = (name: string): string[] => ['--import', 'tsx', pathOf(name)];
const address = (port: number): string[] => ['-h', '127.0.0.1', '-p', String(port)];

/** Starts Node with these arguments and a free port, and gives the port once it answers. */
async function serve(children: ChildProcess[], nodeArgs: readonly string[]): Promise<number> {
  const port = await freePort();
  children.push(spawn(process.execPath, [...nodeArgs, String(port)], { stdio: ['ignore', 'ignore', 'inherit'] }));
  for (let attempt = 0; attempt < START_ATTEMPTS; attempt++) {
    if (await run('redis-cli', [...address(port), 'GET', 'ready']).catch(() => false)) return port;
    await sleep(100);
  }
  throw new Error(`This server did not start: node ${nodeArgs.join(' ')}`);
}

async function rateOf(port: number, test: string, requests: number): Promise<number> {
  const load = ['-P', DEPTH, '-r', KEY_RANGE, '-n', String(requests), '-t', test];
  const { stdout } = await run('redis-benchmark', [...address(port), ...load, '--csv']);
  return Number(/^"[^"]+","([\d.]+)"/m.exec(stdout)![1]);
}

async function mockRate(test: string): Promise<number> {
  return Number(
    (await run(process.execPath, [...script('mock-rate.ts'), test, DEPTH, KEY_RANGE, MOCK_SECONDS])).stdout,
  );
}

/** The servers take turns, so that a busy spell on the machine falls on all of them. */
async function bestRates(ports: readonly number[], test: string): Promise<number[]> {
  const best = ports.map(() => 0);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, port] of ports.entries()) best[at] = Math.max(best[at]!, await rateOf(port, test, REQUESTS));
  }
  return best;
}

export async function throughput(): Promise<Findings> {
  const children: ChildProcess[] = [];
  const redis = await RealRedis.start();
  const rows: string[][] = [];
  const misses: string[] = [];
  try {
    const cli = process.env.KEYDOJO_CLI ?? pathOf('../dist/cli/main.js');
    const keydojo = await serve(children, [cli, 'server', '--port']);
    const bare = await serve(children, script('bare-server.ts'));
    const peer = await serve(children, script('peer-server.ts'));
    for (const test of TESTS) {
      const ports = BARE_TESTS.includes(test) ? [redis.port, keydojo, bare] : [redis.port, keydojo];
      const [real, ours, ceiling] = (await bestRates(ports, test)) as [number, number, number?];
      const others = [ceiling, await rateOf(peer, test, PEER_REQUESTS), await mockRate(test)];
      const cell = (rate?: number): string =>
        rate === undefined ? '' : `${whole(rate)} (${((rate / real) * 100).toFixed(1)}%)`;
      rows.push([test.toUpperCase(), whole(real), cell(ours), ...others.map(cell)]);
      if (ours < real * TARGET_SHARE) misses.push(`${test.toUpperCase()} is below ${TARGET_SHARE * 100}% of Redis`);
    }
  } finally {
    for (const child of children) child.kill();
    await redis.stop();
  }
  const header = ['Requests a second', 'Redis', 'Keydojo', 'Bare Node', 'js-redis-server', 'ioredis-mock'];
  return { table: markdownTable(header, rows), misses };
}
