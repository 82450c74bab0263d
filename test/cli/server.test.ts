import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { startServer } from '../../src/cli/server.ts';
import { MAX_UNREAD_BYTES } from '../../src/engine/limits.ts';
import { encodeCommand } from '../../src/resp/encode.ts';

const HOST = '127.0.0.1';
const MB = 1024 * 1024;
const KEYDOJO_SERVER = ['--import', 'tsx', 'src/cli/main.ts', 'server'];
let port: number;

beforeEach(async () => {
  const server = await startServer(HOST, 0);
  port = server.port;
  return () => server.stop();
});

function open(to = port) {
  const socket = connect({ host: HOST, port: to, allowHalfOpen: true }).setEncoding('latin1');
  onTestFinished(() => void socket.destroy());
  return socket;
}

/** Writes, half-closes, and gives all that comes back. */
const exchange = async (request: string, to = port) => (await open(to).end(request, 'latin1').toArray()).join('');

/** Writes, and gives all that comes back until the server hangs up. */
async function provoke(request: string) {
  const socket = open();
  socket.write(request);
  return (await socket.toArray()).join('');
}

const eventually = (request: string, pattern: RegExp) =>
  vi.waitFor(async () => expect(await exchange(request)).toMatch(pattern), 30_000);

describe('the bridge', () => {
  test('answers a client that has half-closed, even if code has to load first', async () => {
    expect(await exchange('SET k v\r\nEVAL "return 1" 0\r\nGET k\r\n')).toBe('+OK\r\n:1\r\n$1\r\nv\r\n');
  });

  test('takes a long pipeline from a client that reads only after writing it all', async () => {
    const value = 'x'.repeat(MB);
    const count = MAX_UNREAD_BYTES / MB + 30;
    const socket = open();
    await once(socket.end(encodeCommand(['ECHO', value]).repeat(count)), 'finish');
    let received = 0;
    for await (const chunk of socket) received += chunk.length;
    expect(received).toBe(count * `$${MB}\r\n${value}\r\n`.length);
  });

  test('stops serving a client that never reads, and serves the others', async () => {
    await exchange(`SETRANGE big ${MB} x\r\n`);
    const socket = open();
    socket.write('INCR served\r\nGET big\r\n'.repeat(1000));
    await eventually('GET served\r\n', /\r\n\d\d+\r\n/);
    expect(Number((await exchange('GET served\r\n')).split('\r\n')[1])).toBeLessThan(200);
    socket.resetAndDestroy();
    await eventually('INFO clients\r\n', /connected_clients:1\r/);
  });

  test.each(['end', 'resetAndDestroy'] as const)('gives nothing to a waiting client that left by %s', async (leave) => {
    const socket = open();
    socket.write('BLPOP jobs 0\r\n');
    await eventually('INFO clients\r\n', /blocked_clients:1\r/);
    socket[leave]();
    await eventually('INFO clients\r\n', /blocked_clients:0\r/);
    expect(await exchange('RPUSH jobs a\r\nLLEN jobs\r\n')).toBe(':1\r\n:1\r\n');
  });

  test('fires timers with no traffic to prompt it, and keeps the real time', async () => {
    const startedMs = Date.now();
    const replies = await provoke('SET k v PX 50\r\nBLPOP jobs 0.2\r\nEXISTS k\r\nTIME\r\nQUIT\r\n');
    const [, seconds, microseconds] = /^\+OK\r\n\*-1\r\n:0\r\n\*2\r\n\S+\s+(\d+)\s+\S+\s+(\d+)/.exec(replies)!;
    const serverMs = Number(seconds) * 1000 + Number(microseconds) / 1000;
    expect(serverMs).toBeGreaterThanOrEqual(startedMs + 200);
    expect(serverMs).toBeLessThanOrEqual(Date.now() + 2);
  });

  test.each([
    ['*x\r\n', 'invalid multibulk length'],
    ['*1\r\n$-5\r\n', 'invalid bulk length'],
    ['*1\r\n$99999999999\r\n', 'invalid bulk length'],
    ['*1\r\nPING\r\n', "expected '$', got 'P'"],
    ['GET "open\r\n', 'unbalanced quotes in request'],
  ])('answers the malformed frame %j and hangs up', async (frame, complaint) => {
    expect(await provoke(`PING\r\n${frame}SET k v\r\n`)).toBe(`+PONG\r\n-ERR Protocol error: ${complaint}\r\n`);
    expect(await exchange('EXISTS k\r\n')).toBe(':0\r\n');
  });

  test.each(['POST / HTTP/1.1', 'GET / HTTP/1.1\r\nHost: localhost'])('drops %j before its body runs', async (head) => {
    await provoke(`${head}\r\n\r\nSET k v\r\n`);
    expect(await exchange('EXISTS k\r\n')).toBe(':0\r\n');
  });
});

describe('keydojo server', () => {
  test('listens on loopback, and says that nothing is durable', async () => {
    const child = spawn(process.execPath, [...KEYDOJO_SERVER, '--port', '0']);
    onTestFinished(() => void child.kill());
    const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
    const [, chosenPort] = /on 127\.0\.0\.1:(\d+)/.exec((await lines.next()).value)!;
    expect((await lines.next()).value).toContain('Nothing here is durable');
    expect(await exchange('PING\r\n', Number(chosenPort))).toBe('+PONG\r\n');
  });

  test.each([
    [[], /already in use/],
    [['--port', '70000'], /from 0 to 65535/],
    [['--host', ''], /A host is/],
    [['--topology', 'ring'], /Allowed choices are standalone, replicated, sentinel, cluster/],
    [['--topology', 'cluster', '--port', '60000'], /must start at port 55530 or below/],
    [['--topology', 'sentinel', '--host', '127.0.0.2'], /leave out --host/],
  ])('with the options %j, exits and names the cause: %s', async (options, complaint) => {
    const run = promisify(execFile)(process.execPath, [...KEYDOJO_SERVER, '--port', String(port), ...options]);
    await expect(run).rejects.toMatchObject({ code: 1, stderr: expect.stringMatching(complaint) });
  });
});

test("a topology is settled when it is ready, and a node's SHUTDOWN closes only its own port", async () => {
  const child = spawn(process.execPath, [...KEYDOJO_SERVER, '--port', '0', '--topology', 'replicated']);
  onTestFinished(() => void child.kill());
  const [line] = await once(createInterface(child.stdout), 'line');
  const first = Number(/:(\d+)\.$/.exec(line)![1]);
  expect(await exchange('INFO replication\r\n', first + 2)).toContain('master_link_status:up');
  const [, seconds] = /\$10\r\n(\d+)/.exec(await exchange('TIME\r\n', first))!;
  expect(Number(seconds) * 1000).toBeLessThanOrEqual(Date.now());
  await exchange('SHUTDOWN NOSAVE NOW\r\n', first);
  await expect(exchange('PING\r\n', first)).rejects.toMatchObject({ code: 'ECONNREFUSED' });
  expect(await exchange('PING\r\n', first + 1)).toBe('+PONG\r\n');
  const ended = once(child, 'exit');
  for (const replica of [first + 1, first + 2]) await exchange('SHUTDOWN NOSAVE\r\n', replica);
  expect(await ended).toEqual([0, null]);
});

test("a busy port among a topology's is named, and the others are let go", async () => {
  const earlier = await startServer(HOST, 0, 'replicated');
  onTestFinished(() => earlier.stop());
  await exchange('SHUTDOWN NOSAVE NOW\r\n', earlier.port);
  const busy = { code: 'EADDRINUSE', port: earlier.port + 1 };
  await expect(startServer(HOST, earlier.port, 'sentinel')).rejects.toMatchObject(busy);
  await expect(exchange('PING\r\n', earlier.port)).rejects.toMatchObject({ code: 'ECONNREFUSED' });
});

test('SHUTDOWN ends the process, after a SAVE that works', async () => {
  const child = spawn(process.execPath, [...KEYDOJO_SERVER, '--port', '0']);
  onTestFinished(() => void child.kill());
  const [line] = await once(createInterface(child.stdout), 'line');
  const to = Number(/:(\d+)/.exec(line)![1]);
  const ended = once(child, 'exit');
  expect(await exchange('SET a 1\r\nSAVE\r\n', to)).toBe('+OK\r\n+OK\r\n');
  expect(await exchange('SHUTDOWN\r\n', to)).toBe('');
  expect(await ended).toEqual([0, null]);
});
