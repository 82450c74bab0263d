import { once } from 'node:events';
import { Queue, QueueEvents, Worker } from 'bullmq';
import { Redis } from 'ioredis';
import { createClient } from 'redis';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { startServer } from '../../src/cli/server.ts';

const HOST = '127.0.0.1';
let port: number;

beforeEach(async () => {
  const server = await startServer(HOST, 0);
  port = server.port;
  // These hooks run in reverse, so clients close first.
  onTestFinished(() => server.stop());
});

describe.each([2, 3] as const)('in RESP%i', (protocol) => {
  function ioredis() {
    const client = new Redis({ host: HOST, port, protocol });
    onTestFinished(() => client.disconnect());
    return client;
  }

  async function nodeRedis() {
    const client = await createClient({ socket: { host: HOST, port }, RESP: protocol }).connect();
    onTestFinished(() => client.destroy());
    return client;
  }

  test('ioredis stores bytes, pipelines, scans, and runs transactions and scripts', async () => {
    const redis = ioredis();
    const everyByte = Buffer.from(Array.from({ length: 256 }, (_, code) => code));
    await redis.set('bytes', everyByte);
    expect(await redis.getBuffer('bytes')).toEqual(everyByte);
    await redis.pipeline(Array.from({ length: 500 }, (_, n) => ['hset', `user:${n}`, 'name', '민지'])).exec();
    expect(new Set((await redis.scanStream({ match: 'user:*' }).toArray()).flat()).size).toBe(500);
    expect(await redis.multi().incr('n').hgetall('user:7').exec()).toEqual([
      [null, 1],
      [null, { name: '민지' }],
    ]);
    redis.defineCommand('add', { numberOfKeys: 1, lua: "return redis.call('incrby', KEYS[1], ARGV[1])" });
    expect(await redis.add('n', 2)).toBe(3);
    await redis.script('FLUSH');
    expect(await redis.add('n', 2)).toBe(5);
    await expect(redis.lpush('n', 'a')).rejects.toThrow(/^WRONGTYPE/);
  });

  test('ioredis subscribes and blocks', async () => {
    const [listener, waiter, sender] = [ioredis(), ioredis(), ioredis()];
    await listener.subscribe('news');
    const [message, popped] = [once(listener, 'message'), waiter.blpop('jobs', 0)];
    await sender.multi().publish('news', 'hello').rpush('jobs', 'first').exec();
    expect(await message).toEqual(['news', 'hello']);
    expect(await popped).toEqual(['jobs', 'first']);
  });

  test('node-redis reads typed replies, and notices a spoiled watch', async () => {
    const [redis, rival] = [await nodeRedis(), await nodeRedis()];
    await redis.zAdd('scores', { value: 'a', score: 1.5 });
    expect(await redis.zRangeWithScores('scores', 0, -1)).toEqual([{ value: 'a', score: 1.5 }]);
    await redis.xAdd('events', '1-1', { kind: 'login' });
    expect(await redis.xRange('events', '-', '+')).toEqual([{ id: '1-1', message: { kind: 'login' } }]);
    expect(await redis.eval('return {KEYS[1], 2}', { keys: ['k'] })).toEqual(['k', 2]);
    await redis.watch('k');
    await rival.set('k', '1');
    await expect(redis.multi().incr('k').exec()).rejects.toThrow(/watched keys/);
  });

  test('node-redis subscribes', async () => {
    const [listener, sender] = [await nodeRedis(), await nodeRedis()];
    const heard: string[][] = [];
    await listener.pSubscribe('n*', (message, channel) => heard.push([channel, message]));
    expect(await sender.publish('news', 'hello')).toBe(1);
    await vi.waitFor(() => expect(heard).toEqual([['news', 'hello']]), 30_000);
  });
});

test('a BullMQ queue delays, retries and shares its jobs between two workers', async () => {
  const options = { connection: { host: HOST, port } };
  const [queue, events] = [new Queue('mail', options), new QueueEvents('mail', options)];
  const workersSeen = new Set<string>();
  const workers = ['first', 'second'].map(
    (worker) =>
      new Worker(
        'mail',
        async (job) => {
          workersSeen.add(worker);
          // Holding the first job until the other worker has one proves that both are served.
          await vi.waitFor(() => expect(workersSeen.size).toBe(2), 30_000);
          if (job.name === 'hopeless' || (job.name === 'flaky' && job.attemptsMade < 2)) throw new Error('no answer');
          return { attempt: job.attemptsMade + 1, waitedMs: Date.now() - job.timestamp };
        },
        options,
      ),
  );
  onTestFinished(async () => void (await Promise.all([...workers, queue, events].map((each) => each.close()))));
  await events.waitUntilReady();

  const jobs = await queue.addBulk([
    { name: 'hopeless', data: {}, opts: { attempts: 2 } },
    { name: 'flaky', data: {}, opts: { attempts: 3, backoff: { type: 'fixed', delay: 20 } } },
    { name: 'later', data: {}, opts: { delay: 400 } },
    ...Array.from({ length: 6 }, (_, n) => ({ name: 'plain', data: { n }, opts: { priority: n % 3 } })),
  ]);
  const [hopeless, flaky, later] = await Promise.all(jobs.map((job) => job.waitUntilFinished(events).catch(String)));
  expect(hopeless).toBe('Error: no answer');
  expect(flaky.attempt).toBe(3);
  expect(later.waitedMs).toBeGreaterThanOrEqual(400);
  expect(await queue.getJobCounts('completed', 'failed', 'active', 'delayed')).toEqual({
    completed: 8,
    failed: 1,
    active: 0,
    delayed: 0,
  });
});
