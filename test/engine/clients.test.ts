import { describe, expect, test } from 'vitest';
import { plainReply } from '../../src/resp/reply.ts';
import { Engine, type EngineConnection } from '../support/engine.ts';
import { words } from '../support/peer.ts';

const MB = 1024 * 1024;

function start() {
  const engine = new Engine();
  return { engine, admin: engine.connect(), other: engine.connect() };
}

async function unread(client: EngineConnection) {
  const replies = [];
  for (let next = await client.poll(); next; next = await client.poll()) replies.push(plainReply(next.reply));
  return replies;
}

async function runAll(client: EngineConnection, ...lines: string[]) {
  for (const line of lines) client.send(words(line));
  return unread(client);
}

describe('a connection', () => {
  test.each(['POST / HTTP/1.1', 'host: localhost'])(
    'that sends "%s" is dropped before its next command',
    async (line) => {
      const { admin, other } = start();
      other.socket.send(`${line}\r\nSET k v\r\n`);
      expect(await unread(other)).toEqual([]);
      expect([other.socket.open, await admin.run('GET k')]).toEqual([false, null]);
    },
  );

  test('runs nothing after QUIT', async () => {
    const { admin, other } = start();
    expect(await runAll(other, 'QUIT', 'SET k v')).toEqual(['OK']);
    expect([other.socket.open, await admin.run('GET k')]).toEqual([false, null]);
  });

  test('past maxclients is told so and closed', async () => {
    const { engine, admin } = start();
    await admin.run('CONFIG SET maxclients 2');
    const late = engine.connect();
    expect([await unread(late), late.socket.open]).toEqual([['ERR max number of clients reached'], false]);
    expect(await admin.run('INFO stats')).toContain('rejected_connections:1\r\n');
  });

  test('is closed after the idle timeout, unless it is active or waiting', async () => {
    const { engine, admin, other } = start();
    const [subscriber, waiter] = [engine.connect(), engine.connect()];
    await runAll(subscriber, 'SUBSCRIBE a');
    await runAll(waiter, 'BLPOP list 0');
    await admin.run('CONFIG SET timeout 10');
    await engine.sleep(10_500);
    expect([await admin.run('PING'), other.socket.open]).toEqual(['PONG', true]);
    await engine.sleep(1000);
    expect([admin, other, subscriber, waiter].map(({ socket }) => socket.open)).toEqual([true, false, true, true]);
  });

  test.each(['BLPOP list 0', 'MULTI'])('that piles up input after %s meets the query buffer limit', async (line) => {
    const { admin, other } = start();
    await admin.run('CONFIG SET client-query-buffer-limit 1mb');
    await runAll(other, line);
    const openAfterEach = [];
    for (let round = 0; round < 3; round++) {
      other.send(['SET', 'k', 'x'.repeat(400_000)]);
      await unread(other);
      openAfterEach.push(other.socket.open);
    }
    expect(openAfterEach).toEqual([true, true, false]);
  });

  test('may send only small commands until it logs in', async () => {
    const { engine, admin } = start();
    await admin.run('CONFIG SET requirepass secret');
    const long = ['ECHO', 'x'.repeat(20_000)];
    expect(await engine.connect().run(long)).toBe('ERR Protocol error: unauthenticated bulk length');
    const known = engine.connect();
    await known.run('AUTH secret');
    expect(await known.run(long)).toBe(long[1]);
  });

  test('that does not read its messages is dropped once it has been over the soft limit for too long', async () => {
    const { engine, admin, other } = start();
    await runAll(other, 'SUBSCRIBE a');
    other.socket.pause();
    const counts = [await admin.run(['PUBLISH', 'a', 'x'.repeat(9 * MB)])];
    for (const waitMs of [59_000, 2000, 0]) {
      await engine.sleep(waitMs);
      counts.push(await admin.run('PUBLISH a x'));
    }
    expect(counts).toEqual([1, 1, 1, 0]);
  });

  test('can be unblocked as if timed out, or with an error', async () => {
    const { admin, other } = start();
    const [id] = await runAll(other, 'CLIENT ID', 'BLPOP list 0', 'BLPOP list 0');
    expect(await admin.run(`CLIENT LIST ID ${id}`)).toMatch(/ flags=b .* cmd=blpop /);
    expect(await runAll(admin, `CLIENT UNBLOCK ${id}`)).toEqual([1]);
    expect(await runAll(admin, `CLIENT UNBLOCK ${id} ERROR`, `CLIENT UNBLOCK ${id}`)).toEqual([1, 0]);
    expect(await unread(other)).toEqual([null, 'UNBLOCKED client unblocked via CLIENT UNBLOCK']);
  });

  test('leaves no observer behind', async () => {
    const { engine, other } = start();
    await runAll(other, 'HELLO 3', 'CLIENT TRACKING ON BCAST', 'PSUBSCRIBE *', 'MONITOR');
    expect(engine.server.observers).toHaveLength(3);
    other.socket.close();
    await engine.sleep(1);
    expect(engine.server.observers).toEqual([]);
  });
});

describe('tracking', () => {
  async function tracking(options: string) {
    const started = start();
    await runAll(started.other, 'HELLO 3', `CLIENT TRACKING ON ${options}`);
    return started;
  }

  test('invalidates a key once for each read', async () => {
    const { admin, other } = await tracking('');
    await other.run('GET a');
    await runAll(admin, 'SET a 1', 'SET a 2', 'SET b 1');
    expect(await unread(other)).toEqual([['invalidate', ['a']]]);
  });

  test("follows the reply of the client's own transaction", async () => {
    const { other } = await tracking('');
    const replies = await runAll(other, 'MULTI', 'GET a', 'SET a 1', 'PING', 'EXEC');
    expect(replies.slice(-2)).toEqual([
      [null, 'OK', 'PONG'],
      ['invalidate', ['a']],
    ]);
  });

  test("with NOLOOP skips the client's own write, but not the expiry that it set", async () => {
    const { engine, other } = await tracking('BCAST NOLOOP');
    expect(await runAll(other, 'SET a 1 PX 10')).toEqual(['OK']);
    await engine.sleep(200);
    expect(await unread(other)).toEqual([['invalidate', ['a']]]);
  });

  test('with OPTIN covers only the command after CLIENT CACHING', async () => {
    const { admin, other } = await tracking('OPTIN');
    await runAll(other, 'GET a', 'CLIENT CACHING YES', 'GET b', 'GET c');
    await runAll(admin, 'MSET a 1 b 1 c 1', 'FLUSHALL');
    expect(await unread(other)).toEqual([
      ['invalidate', ['b']],
      ['invalidate', null],
    ]);
  });

  test('gathers a broadcast by prefix', async () => {
    const { admin, other } = await tracking('BCAST PREFIX user:');
    await admin.run('MSET user:2 x order:1 x user:1 x');
    expect(await unread(other)).toEqual([['invalidate', ['user:1', 'user:2']]]);
  });

  test('redirects to a RESP2 subscriber, and says when that one is gone', async () => {
    const { engine, admin, other } = start();
    const [id] = await runAll(other, 'CLIENT ID', 'SUBSCRIBE __redis__:invalidate');
    const reader = engine.connect();
    await runAll(reader, 'HELLO 3', `CLIENT TRACKING ON REDIRECT ${id}`, 'MGET a b');
    await admin.run('SET a 1');
    expect(await unread(other)).toEqual([['message', '__redis__:invalidate', ['a']]]);
    await runAll(admin, `CLIENT KILL ID ${id}`, 'SET b 1');
    expect(await unread(reader)).toEqual([['tracking-redir-broken', id]]);
  });
});

test('MONITOR shows a script before its commands, a wait once, and no secrets or admin commands', async () => {
  const { engine, admin, other } = start();
  await other.run('MONITOR');
  await runAll(engine.connect(), 'BLPOP list 0');
  await runAll(admin, 'CONFIG GET hz', 'AUTH default pw', `EVAL "redis.call('rpush', 'list', 1)" 0`, 'ECHO "\\n"');
  expect(await unread(other)).toEqual([
    '1735689600.000000 [0 127.0.0.1:50002] "BLPOP" "list" "0"',
    '1735689600.000000 [0 127.0.0.1:50000] "AUTH" "(redacted)" "(redacted)"',
    `1735689600.000000 [0 127.0.0.1:50000] "EVAL" "redis.call('rpush', 'list', 1)" "0"`,
    '1735689600.000000 [0 lua] "rpush" "list" "1"',
    '1735689600.000000 [0 127.0.0.1:50000] "ECHO" "\\n"',
  ]);
});
