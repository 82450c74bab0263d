import { Redis } from 'ioredis';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startServer } from '../../src/cli/server.ts';

// Every server gets the same seed.
vi.mock('node:crypto', async (original) => ({ ...(await original<object>()), randomInt: () => 7 }));

async function connect() {
  const server = await startServer('127.0.0.1', 0);
  const client = new Redis(server.port, '127.0.0.1');
  onTestFinished(() => {
    client.disconnect();
    server.stop();
  });
  return client;
}

test('the seed of keydojo server does not give its passwords away', async () => {
  const [first, second] = [await connect(), await connect()];
  const password = await first.acl('GENPASS');
  expect(password).toMatch(/^[0-9a-f]{64}$/);
  expect(await second.acl('GENPASS')).not.toBe(password);
  expect(await first.acl('GENPASS', 9)).toMatch(/^[0-9a-f]{3}$/);
});

test('INFO names the real process', async () => {
  const lines = (await (await connect()).info('server')).split('\r\n');
  expect(lines).toEqual(expect.arrayContaining([`process_id:${process.pid}`, `executable:${process.execPath}`]));
});
