import { Random } from '../src/world/random.ts';
import { LoadedEngine } from './loaded-engine.ts';
import { type Findings, markdownTable } from './table.ts';

const SMALL = 100_000;
const LARGE = 1_000_000;
const REQUESTS = 2000;
const ROUNDS = 25;
const MAX_RATIO = 3;

const random = new Random(1);
const member = (index: number): string => `m${index}`;
const zadd = (index: number): string[] => ['ZADD', 'k', String(random.below(1e9)), member(index)];
const hset = (index: number): string[] => ['HSET', 'k', member(index), 'v'];

interface Subject {
  fill(index: number): string[];
  /** The timed command, given a random element's index. */
  act(index: number): string[];
  /** It removes an element, so each round is followed by as many new ones. */
  readonly shrinks?: boolean;
}

const SUBJECTS: Record<string, Subject> = {
  ZADD: { fill: zadd, act: zadd },
  ZRANK: { fill: zadd, act: (index) => ['ZRANK', 'k', member(index)] },
  HSET: { fill: hset, act: hset },
  SPOP: { fill: (index) => ['SADD', 'k', member(index)], act: () => ['SPOP', 'k'], shrinks: true },
  LPOP: { fill: (index) => ['RPUSH', 'k', member(index)], act: () => ['LPOP', 'k'], shrinks: true },
  SCAN: { fill: (index) => ['SET', member(index), 'v'], act: (index) => ['SCAN', String(index)] },
};

async function leastUs({ fill, act, shrinks }: Subject, size: number): Promise<number> {
  const engine = new LoadedEngine();
  await engine.run(size, fill);
  let least = Number.POSITIVE_INFINITY;
  for (let round = 0; round < ROUNDS; round++) {
    least = Math.min(least, await engine.run(REQUESTS, () => act(random.below(size))));
    if (shrinks) await engine.run(REQUESTS, (index) => fill(size + round * REQUESTS + index));
  }
  return least;
}

export async function scaling(): Promise<Findings> {
  const rows: string[][] = [];
  const misses: string[] = [];
  for (const [name, subject] of Object.entries(SUBJECTS)) {
    const [smallUs, largeUs] = [await leastUs(subject, SMALL), await leastUs(subject, LARGE)];
    rows.push([name, ...[smallUs, largeUs, largeUs / smallUs].map((figure) => figure.toFixed(2))]);
    if (largeUs > smallUs * MAX_RATIO) misses.push(`${name} slows by more than ${MAX_RATIO} times`);
  }
  return { table: markdownTable(['Microseconds', '100,000 elements', '1,000,000 elements', 'Ratio'], rows), misses };
}
