import { expect, test } from 'vitest';
import { Engine } from '../support/engine.ts';

test('a command of endless empty arguments meets the query buffer limit', async () => {
  const engine = new Engine();
  const [admin, flooder] = [engine.connect(), engine.connect()];
  await admin.run('CONFIG SET client-query-buffer-limit 1mb');
  flooder.socket.send('*2000000000\r\n');
  for (let chunk = 0; chunk < 20; chunk++) {
    flooder.socket.send('$0\r\n\r\n'.repeat(10_000));
    await engine.sleep(1);
  }
  expect(flooder.socket.open).toBe(false);
  expect(await admin.run('PING')).toBe('PONG');
});
