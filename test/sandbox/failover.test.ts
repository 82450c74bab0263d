import { expect, test } from 'vitest';
import { Stage } from '../../src/course/code/stage.ts';
import { trialLab } from '../../src/course/code/trial-lab.ts';
import { playgroundScenario } from '../../src/lab/scenario.ts';
import type { Topology } from '../../src/lab/topology.ts';
import { compileModule } from '../../src/sandbox/compile.ts';
import { Machine } from '../../src/sandbox/machine.ts';

const CLIENTS = {
  replicated: 'new Redis(7001)',
  sentinel: `new Redis({ name: 'mymaster', sentinels: [7004, 7005, 7006].map((port) => ({ host: '127.0.0.1', port })) })`,
  cluster: `new Redis.Cluster([7001, 7002, 7003].map((port) => ({ host: '127.0.0.1', port })))`,
};
const machines = [await Machine.create()];

async function labOn(topology: keyof typeof CLIENTS & Topology, setup: string[] = []) {
  const module = compileModule(`import Redis from 'ioredis';
const redis = ${CLIENTS[topology]};
redis.on('error', () => {});
export const count = () => redis.incr('foo');`);
  const app = { instances: 1, database: undefined, code: '', fixed: false };
  const scenario = { ...playgroundScenario(1, Date.UTC(2030, 0, 7), 'UTC'), latencyUs: 500, app, setup };
  const exercise = {
    id: 't',
    kind: 'code',
    scenario,
    ...app,
    checks: [],
    starter: '',
    solution: '',
    spec: '',
  } as const;
  const stage = await Stage.create({ exercise, module, machines, schedule: { seed: 1 }, traced: true }, { topology });
  await stage.launch(['A']);
  return trialLab(stage, 1);
}

test.each(['sentinel', 'cluster'] as const)(
  'ioredis follows a %s failover after the master is killed',
  async (topology) => {
    const lab = await labOn(topology);
    expect((await lab.call('A', 'count')).value).toBe(1);
    const old = lab.masterPort('foo');
    await lab.sleep(2000);
    await lab.enter(`:kill ${old}`);
    await lab.sleep(12_000);
    expect((await lab.call('A', 'count')).value).toBe(2);
    expect(lab.masterPort('foo')).not.toBe(old);
    expect(await lab.redis('GET', 'foo')).toBe('2');
    await expect(lab.enter(`:kill ${old}`)).rejects.toThrow('is not running');
  },
);

test('a connection to a Sentinel beyond a cut times out, and ioredis asks the next', async () => {
  const lab = await labOn('sentinel', [':partition A | 7004']);
  const call = await lab.call('A', 'count');
  expect(call.value).toBe(1);
  expect(call.endMs - call.startMs).toBeGreaterThan(9000);
});

test('a connection that was begun across a cut opens when it heals', async () => {
  const lab = await labOn('replicated', [':partition A']);
  const call = lab.start('A', 'count', []);
  await lab.sleep(3000);
  expect(call.state).toBe('running');
  await lab.enter(':heal');
  await lab.finish([call], 100);
  expect(call.value).toBe(1);
});
