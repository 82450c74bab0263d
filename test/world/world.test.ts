import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Clock } from '../../src/world/clock.ts';
import { Random } from '../../src/world/random.ts';
import type { Socket } from '../../src/world/socket.ts';
import { World } from '../../src/world/world.ts';

async function connectedPair() {
  const world = new World({ seed: 1, epochMs: 0, latencyUs: 100 });
  const [server, client] = [world.spawn('server'), world.spawn('client')];
  const heard: string[] = [];
  let far!: Socket;
  server.listen(1, (socket) => {
    far = socket;
    socket.onData = (bytes) => heard.push(bytes);
    socket.onClose = () => heard.push('closed');
  });
  const near = client.connect(1);
  await world.clock.runFor(100);
  return { world, server, client, near, far, heard };
}

test('events run by time, then in the order scheduled, and cancelled ones never', async () => {
  const plans = fc.array(fc.record({ atUs: fc.nat(20), cancelled: fc.boolean() }), { maxLength: 60 });
  await fc.assert(
    fc.asyncProperty(plans, async (plan) => {
      const clock = new Clock(0);
      const ran: number[] = [];
      const events = plan.map(({ atUs }, id) => clock.schedule(atUs, () => ran.push(id)));
      for (const [id, { cancelled }] of plan.entries()) if (cancelled) clock.cancel(events[id]);
      await clock.runUntil(20);
      const kept = [...plan.keys()].filter((id) => !plan[id].cancelled);
      expect(ran).toEqual(kept.sort((a, b) => plan[a].atUs - plan[b].atUs));
    }),
    { seed: 1 },
  );
});

test('loading code holds back every other event, and takes no simulated time', async () => {
  const clock = new Clock(0);
  const order: string[] = [];
  const slowLoad = new Promise((resolve) => setTimeout(resolve, 5));
  clock.schedule(10, () => clock.pauseFor(slowLoad, () => order.push(`resumed at ${clock.nowUs}`)));
  clock.schedule(10, () => order.push('next'));
  await clock.runUntil(50);
  expect(order).toEqual(['resumed at 10', 'next']);
});

test('a random stream depends on its seed and name alone, and is roughly even', () => {
  const draws = (seed: number, name: string) => new Random(seed, name).hex(32);
  expect(draws(1, 'a')).toBe(draws(1, 'a'));
  expect(new Set([draws(1, 'a'), draws(2, 'a'), draws(1, 'b')]).size).toBe(3);
  const random = new Random(1);
  const counts = Array(10).fill(0);
  for (let draw = 0; draw < 100_000; draw++) counts[random.below(10)]++;
  for (const count of counts) expect(Math.abs(count - 10_000)).toBeLessThan(400);
});

test('bytes take the latency to arrive, and a close comes after them', async () => {
  const { world, near, heard } = await connectedPair();
  near.send('a');
  near.close();
  await world.clock.runFor(99);
  expect(heard).toEqual([]);
  await world.clock.runFor(1);
  expect(heard).toEqual(['a', 'closed']);
});

test('a partition holds bytes back until it heals, and a shrinking delay reorders nothing', async () => {
  const { world, near, heard } = await connectedPair();
  world.network.delay('client', 'server', 5000);
  near.send('a');
  world.network.delay('client', 'server', 0);
  near.send('b');
  world.network.partition('server', 'client');
  await world.clock.runFor(1e6);
  expect(heard).toEqual([]);
  world.network.heal();
  near.send('c');
  await world.clock.runFor(1000);
  expect(heard).toEqual(['a', 'b', 'c']);
});

test('an attempt to connect across a cut waits, and leaves no trace if it is given up', async () => {
  const world = new World({ seed: 1, epochMs: 0, latencyUs: 100 });
  const heard = [];
  world.spawn('server').listen(1, (socket) => {
    socket.onData = (bytes) => heard.push(bytes);
  });
  const client = world.spawn('client');
  world.network.partition('client', 'server');
  const impatient = client.connect(1, () => heard.push('impatient connected'));
  impatient.send('impatient');
  client.connect(1, () => heard.push('patient connected')).send('patient');
  await world.clock.runFor(1e6);
  impatient.close();
  expect(heard).toEqual([]);
  world.network.mend('server', 'client');
  await world.clock.runFor(1000);
  expect(heard).toEqual(['patient', 'patient connected']);
});

test('a frozen process catches up in order when it thaws', async () => {
  const { world, server, near, heard } = await connectedPair();
  server.after(500, () => heard.push('timer'));
  server.freeze();
  near.send('a');
  await world.clock.runFor(1000);
  expect(heard).toEqual([]);
  server.thaw();
  await world.clock.runFor(0);
  expect(heard).toEqual(['a', 'timer']);
});

test('a killed process loses its timers, closes its sockets and frees its port', async () => {
  const { world, server, client, near, heard } = await connectedPair();
  server.after(10, () => heard.push('timer'));
  near.onClose = () => heard.push('reset');
  server.kill();
  client.connect(1).onClose = () => heard.push('refused');
  await world.clock.runFor(1000);
  expect(heard).toEqual(['reset', 'refused']);
});

test('a paused reader makes the sender see a backlog, until it resumes', async () => {
  const { world, near, far, heard } = await connectedPair();
  near.onDrain = () => heard.push('drained');
  far.pause();
  const large = 'x'.repeat(100_000);
  near.send(large);
  near.send('de');
  await world.clock.runFor(1000);
  expect(near.unreadBytes).toBe(100_002);
  far.resume();
  await world.clock.runFor(0);
  near.send('small');
  await world.clock.runFor(1000);
  expect(heard).toEqual([large, 'de', 'drained', 'small']);
});

test('a disk outlives its process, and a power cut takes only what was not synced', () => {
  const world = new World({ seed: 1, epochMs: 0, latencyUs: 0 });
  const first = world.spawn('server');
  first.disk.append('log', 'safe ');
  first.disk.sync('log');
  first.disk.append('log', 'cached');
  first.kill();
  const { disk } = world.spawn('server');
  expect(disk.read('log')).toBe('safe cached');
  disk.losePower();
  expect(disk.read('log')).toBe('safe ');
});
