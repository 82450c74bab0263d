import { once } from 'node:events';
import { get } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { Page } from '../support/workshop.ts';
import { classroom, keydojo } from './setup.ts';

const { flags, start } = classroom();
const { port, output } = await start(
  'http.sqlite',
  '--public-url',
  'https://class.test/course',
  '--allow-host',
  'room.test',
);

async function fetchRaw(path, headers = {}) {
  const [response] = await once(get({ host: '127.0.0.1', port, path, headers, agent: false }), 'response');
  return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
}

async function handshake(host, origin, path = '/room') {
  const { socket } = new Page(new WebSocket(`ws://127.0.0.1:${port}${path}`, { origin, headers: { host } }));
  const result = await once(socket, 'open').then(
    () => 'open',
    ({ message }) => message.slice(-3),
  );
  socket.terminate();
  return result;
}

test('files are compressed, and cached for good only where their address changes with them', async () => {
  const script = await fetchRaw('/assets/app-1.js', { 'accept-encoding': 'gzip, deflate' });
  expect(gunzipSync(script.body).toString()).toBe('assets/app-1.js'.repeat(500));
  expect(script.headers['cache-control']).toContain('immutable');
  const index = await fetchRaw('/course/index.json');
  const { version, chapters } = JSON.parse(index.body);
  expect(chapters.flatMap(({ lessons }) => lessons.map(({ id }) => id))).toEqual(['expiry', 'lists']);
  expect((await fetchRaw('/course/index.json', { 'if-none-match': index.headers.etag })).status).toBe(304);
  const caching = async (path) => (await fetchRaw(path)).headers['cache-control'];
  expect(await caching(`/course/glossary.json?v=${version}`)).toContain('immutable');
  for (const path of ['/', '/course/index.json', '/course/glossary.json?v=old'])
    expect(await caching(path)).toBe('no-cache');
  for (const path of ['/../http.sqlite', '/%', '/assets']) expect((await fetchRaw(path)).status).toBe(404);
});

test("the links carry the proxy's address, whose path may be passed on or stripped", async () => {
  expect(output).toMatch(/Learners: +https:\/\/class\.test\/course\/#\/join\/\w{6}\n/);
  for (const path of ['/course/', '/', '/course/course/index.json', '/course/index.json'])
    expect((await fetchRaw(path, { host: 'class.test' })).status).toBe(200);
  expect((await fetchRaw('/course')).headers.location).toBe('/course/');
  expect(await handshake('class.test', 'https://class.test', '/course/room')).toBe('open');
  expect(await handshake(`127.0.0.1:${port}`, 'https://class.test')).toBe('open');
});

test('a foreign Host gets nothing, and a foreign or missing Origin no WebSocket', async () => {
  for (const host of ['other.test', 'localhost.other.test', '127.0.0.1.other.test']) {
    expect((await fetchRaw('/', { host })).status).toBe(403);
    expect(await handshake(host, `http://${host}`)).toBe('403');
  }
  for (const origin of ['http://other.test', 'http://localhost:1', 'null', undefined])
    expect(await handshake(`localhost:${port}`, origin)).toBe('403');
  for (const host of [`localhost:${port}`, `room.test:${port}`, `[::1]:${port}`])
    expect(await handshake(host, `http://${host}`)).toBe('open');
});

test('a busy port and a results file in use are named', () => {
  expect(keydojo('workshop', ...flags('other.sqlite'), '--port', `${port}`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('the port is already in use'),
  });
  expect(keydojo('workshop', ...flags('http.sqlite'), '--port', '0', '--new')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('another program has it open'),
  });
});
